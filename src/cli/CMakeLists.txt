# All but main(), so that the fuzzer can run the verbs too.
strandprof_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(strandprof_verbs OBJECT ${sources})
strandprof_reading_side(strandprof_verbs)
target_compile_definitions(strandprof_verbs PUBLIC STRANDPROF_VERSION="${PROJECT_VERSION}")
pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET GLOBAL libedit)
target_link_libraries(strandprof_verbs PUBLIC PkgConfig::LIBEDIT strandprof_reading)

add_executable(strandprof main.c)
strandprof_reading_side(strandprof)
target_link_libraries(strandprof PRIVATE strandprof_verbs)
set_target_properties(strandprof PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${STRANDPROF_BIN_DIR}")
add_dependencies(strandprof strandprof_adapters)
install(TARGETS strandprof)

file(GENERATE OUTPUT generated/optional_parts.h INPUT optional_parts.h.in)
target_include_directories(strandprof_verbs PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# The command writes its own man page, so a cross-build has one only with an emulator.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(OUTPUT strandprof.1 COMMAND strandprof --man >strandprof.1 DEPENDS strandprof)
  add_custom_target(strandprof_man_page ALL DEPENDS strandprof.1)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/strandprof.1"
          DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()
install(FILES completion/strandprof.bash RENAME strandprof
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
set(STRANDPROF_ZSH_DIR "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" CACHE STRING
    "Where zsh's completion goes, under the prefix")
install(FILES completion/_strandprof DESTINATION "${STRANDPROF_ZSH_DIR}")
