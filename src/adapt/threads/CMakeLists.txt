strandprof_sources(sources .)
target_sources(strandprof_adapters PRIVATE ${sources})
