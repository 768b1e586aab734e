add_executable(example_attributes attributes.c)
set_target_properties(example_attributes PROPERTIES OUTPUT_NAME attributes
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples/attributes")
target_compile_options(example_attributes PRIVATE -O2 -g -Wall -Wextra)
target_link_libraries(example_attributes PRIVATE strandprof::strandprof)
