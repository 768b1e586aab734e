# Without the agent, this still says that a JVM was met and not recorded.
target_sources(strandprof_adapters PRIVATE launcher.c)
set(agent_name strandprof-jvm)
set_source_files_properties(launcher.c TARGET_DIRECTORY strandprof_adapters
                            PROPERTIES COMPILE_DEFINITIONS AGENT_FILE="lib${agent_name}.so")

add_subdirectory("${PROJECT_SOURCE_DIR}/java/agent" java)
strandprof_optional_part("the JVM agent" STRANDPROF_AGENT_CLASSES
                         "a JDK of 17 or later, and ASM (default-jdk-headless, libasm-java)")
if(NOT STRANDPROF_AGENT_CLASSES)
  return()
endif()

strandprof_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/launcher\\.c$")
add_library(strandprof_jvm MODULE ${sources})
strandprof_recording_side(strandprof_jvm)
add_dependencies(strandprof_jvm strandprof_agent_classes)
target_include_directories(strandprof_jvm SYSTEM PRIVATE "${JVMTI_INCLUDE_DIR}"
                           "${JVMTI_INCLUDE_DIR}/linux")
target_link_libraries(strandprof_jvm PRIVATE strandprof_recorder ${CMAKE_DL_LIBS})
# The JVM finds the jar's native methods through the agent, so that the jar has nothing to load.
target_link_libraries(strandprof_jvm PRIVATE -pthread -Wl,--push-state,--no-as-needed
                      strandprof_java -Wl,--pop-state)
set_source_files_properties(own_classes.c PROPERTIES OBJECT_DEPENDS "${STRANDPROF_AGENT_CLASSES}"
                            COMPILE_DEFINITIONS CLASSES_FILE="${STRANDPROF_AGENT_CLASSES}")
set_target_properties(strandprof_jvm PROPERTIES OUTPUT_NAME ${agent_name}
                      LIBRARY_OUTPUT_DIRECTORY "${STRANDPROF_LIB_DIR}/strandprof"
                      BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH "$ORIGIN/..;$ORIGIN")
install(TARGETS strandprof_jvm DESTINATION "${CMAKE_INSTALL_LIBDIR}/strandprof")
