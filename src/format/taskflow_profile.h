/* A Taskflow executor that has none of our hooks writes its own profile into the recording. */
#pragma once

#define ENV_TASKFLOW_PROFILE "TF_ENABLE_PROFILER"
/* Up to Taskflow 4.0, this suffix chooses the format that has nanoseconds and origins. */
#define TASKFLOW_PROFILE_NAME "taskflow.tfp"
/* The RECORDED_RUNTIME note of a program that has the hooks. */
#define TASKFLOW_RUNTIME_NAME "Taskflow"
