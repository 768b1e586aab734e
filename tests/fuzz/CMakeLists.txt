# Every build compiles the targets, so that they keep up with the code. Only scripts/fuzz links them.
strandprof_sources(sources .)
add_library(fuzz_targets OBJECT ${sources})
strandprof_configure(fuzz_targets address,undefined)

if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_targets strandprof_verbs)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer -fsanitize-link-c++-runtime)
endif()
