# The viewer's page, as one file with its styles and script inside: web/page.html in the build tree.
# The target strandprof_page makes it. Without esbuild, it says what is missing and no more.

find_program(ESBUILD esbuild)
strandprof_optional_part("the viewer's page" ESBUILD esbuild)

set(page "${CMAKE_CURRENT_BINARY_DIR}/page.html")
if(ESBUILD)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
  add_custom_command(
    OUTPUT "${page}"
    BYPRODUCTS main.js main.css
    COMMAND "${ESBUILD}" main=src/main.ts main=src/styles/main.css --bundle --minify --target=es2022
            --log-level=warning "--outdir=${CMAKE_CURRENT_BINARY_DIR}"
    COMMAND "${CMAKE_COMMAND}" "-DBUNDLES=${CMAKE_CURRENT_BINARY_DIR}" -P inline.cmake
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    DEPENDS ${sources} inline.cmake
    COMMENT "Bundling the viewer's page")
else()
  file(CONFIGURE OUTPUT "${page}" CONTENT
       "<!doctype html><title>strandprof</title><!--SNAPSHOT-->
        <p>This strandprof was built without the viewer's page, which needs esbuild.")
endif()
add_custom_target(strandprof_page ALL DEPENDS "${page}")
