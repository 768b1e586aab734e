# How strandprof's own code is compiled, and where it goes. The build tree has the same shape as an
# installed one, because the command finds the recorder relative to itself.

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

file(RELATIVE_PATH STRANDPROF_LIB_FROM_BIN
     "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set(STRANDPROF_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
cmake_path(SET STRANDPROF_LIB_DIR NORMALIZE "${STRANDPROF_BIN_DIR}/${STRANDPROF_LIB_FROM_BIN}")

# Left alone, gcc clears and copies small structures with x86's `rep`, which is slow to start.
include(CheckCCompilerFlag)
set(small_copies vector_loop:512:noalign,libcall:-1:noalign)
check_c_compiler_flag(-mmemset-strategy=${small_copies} STRANDPROF_HAS_COPY_STRATEGIES)
if(STRANDPROF_HAS_COPY_STRATEGIES)
  set(STRANDPROF_COPY_FLAGS -mmemset-strategy=${small_copies} -mmemcpy-strategy=${small_copies})
endif()

# A folder's sources are all the C files in it.
function(strandprof_sources variable)
  list(TRANSFORM ARGN APPEND "/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Adds each folder below the current one that has a CMakeLists.txt.
function(strandprof_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

function(strandprof_configure target sanitizers)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  target_include_directories(${target} PRIVATE
                             "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/include")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow
                         $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>
                         $<$<BOOL:${STRANDPROF_WERROR}>:-Werror>)
  if(STRANDPROF_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${sanitizers} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${sanitizers})
  else()
    target_compile_options(${target} PRIVATE ${STRANDPROF_COPY_FLAGS})
  endif()
endfunction()

# Code that runs in strandprof's own processes.
function(strandprof_reading_side target)
  strandprof_configure(${target} address,undefined)
  if(STRANDPROF_LTO AND NOT STRANDPROF_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
    # Every event passes through many small functions, and inlining more of them saves a tenth.
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3>
                           --param=max-inline-insns-auto=80 --param=inline-unit-growth=100)
  endif()
endfunction()

# Code that runs inside other people's programs, which AddressSanitizer cannot be loaded into.
function(strandprof_recording_side target)
  strandprof_configure(${target} undefined)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
                        C_VISIBILITY_PRESET hidden)
  # Before glibc 2.34, these are parts of libc in files of their own.
  target_link_libraries(${target} PRIVATE -pthread ${CMAKE_DL_LIBS})
  target_link_options(${target} PRIVATE LINKER:-z,now,-z,nodelete,-z,noexecstack,--no-undefined)
endfunction()

# Tells `strandprof doctor` of a part that the build may lack. Where the variable `found` is false,
# it also says now what is left out. `remedy` is what to install, such as "libopenmpi-dev".
add_library(strandprof_parts INTERFACE)
function(strandprof_optional_part name found remedy)
  if(${found})
    set(remedy "")
  else()
    message(NOTICE "Leaving out ${name}, which needs ${remedy}")
  endif()
  set_property(TARGET strandprof_parts APPEND PROPERTY PARTS "{\"${name}\", \"${remedy}\"}")
endfunction()
