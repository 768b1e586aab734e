add_library(virtual_clock SHARED support/virtual_clock.c)
target_compile_definitions(virtual_clock PRIVATE _GNU_SOURCE)

# Each script in cases/ drives the command as a user would.
file(GLOB scripts CONFIGURE_DEPENDS cases/*.sh)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND bash "${script}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR}"
                       SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()

# Each NAME_test.c in unit/ is a program. The other files there are shared by all of them.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
file(GLOB unit_support CONFIGURE_DEPENDS unit/*.c)
list(FILTER unit_support EXCLUDE REGEX "_test\\.c$")
add_library(unit_support STATIC ${unit_support})
strandprof_configure(unit_support address,undefined)
target_link_libraries(unit_support PUBLIC strandprof_reading PkgConfig::CMOCKA)
foreach(source IN LISTS unit_tests)
  cmake_path(GET source STEM name)
  add_executable(${name} "${source}")
  strandprof_configure(${name} address,undefined)
  target_link_libraries(${name} PRIVATE unit_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_subdirectory(fuzz)
