/* What strandprof adds to Chrome trace JSON, so that its own files read back as they were. Other
 * readers ignore the event, and show the arguments. */
#pragma once

/* A metadata event whose `ts` and `dur` are those of the whole run. */
#define CHROME_RUN_EVENT "strandprof.run"
/* Arguments of a slice, for its flags. */
#define CHROME_UNFINISHED_ARGUMENT "strandprof.unfinished"
#define CHROME_CONTINUED_ARGUMENT "strandprof.continued"
/* A field of a flow event: the depth of its slice, where time alone would find one inside that. */
#define CHROME_DEPTH_FIELD "strandprof.depth"
/* Arguments of a thread_name event. */
#define CHROME_EXECUTOR_ARGUMENT "executor"
#define CHROME_SERVICE_ARGUMENT "service"
