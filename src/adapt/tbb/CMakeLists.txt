strandprof_sources(sources .)
target_sources(strandprof_adapters PRIVATE ${sources})
# The program's exceptions pass through these files, which clean up after them.
set_source_files_properties(${sources} TARGET_DIRECTORY strandprof_adapters
                            PROPERTIES COMPILE_OPTIONS -fexceptions)
