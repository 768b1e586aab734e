cmake_minimum_required(VERSION 3.22)
project(strandprof VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Tells you why a parallel program does not scale")

option(STRANDPROF_COMMAND "Build the command, and not only the library" ON)
option(STRANDPROF_TESTS "Build the tests" OFF)
option(STRANDPROF_WERROR "Treat warnings as errors" OFF)
option(STRANDPROF_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(STRANDPROF_LTO "Optimise the command at link time" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Targets.cmake)

if(STRANDPROF_COMMAND)
  add_subdirectory(web)
endif()
add_subdirectory(src)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(examples)
  include(cmake/Package.cmake)
endif()
if(STRANDPROF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
