# The jar that gives Java and Scala the library's regions, and its native methods.
find_package(Java 11 QUIET COMPONENTS Development)
if(Java_FOUND)
  file(REAL_PATH "${Java_JAVAC_EXECUTABLE}" javac)
  cmake_path(GET javac PARENT_PATH jdk_bin)
  find_path(STRANDPROF_JNI_HEADERS jni.h HINTS "${jdk_bin}/../include" NO_CMAKE_FIND_ROOT_PATH)
endif()
strandprof_optional_part("the jar for Java and Scala" STRANDPROF_JNI_HEADERS default-jdk-headless)
if(NOT STRANDPROF_JNI_HEADERS)
  return()
endif()

set(api "${PROJECT_SOURCE_DIR}/java/api")
file(RELATIVE_PATH jar_from_bin "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/java")
file(RELATIVE_PATH library_from_jar "${CMAKE_INSTALL_FULL_DATADIR}/java"
     "${CMAKE_INSTALL_FULL_LIBDIR}/strandprof")
cmake_path(SET jar_dir NORMALIZE "${STRANDPROF_BIN_DIR}/${jar_from_bin}")
configure_file("${api}/Layout.java.in" Layout.java @ONLY)
configure_file("${api}/pom.xml.in" "${jar_dir}/strandprof.pom" @ONLY)

# Java 8's class files are the newest that every Scala compiler reads.
include(UseJava)
set(CMAKE_JAVA_COMPILE_FLAGS --release 8 -encoding UTF-8 -Xlint:all,-options)
if(STRANDPROF_WERROR)
  list(APPEND CMAKE_JAVA_COMPILE_FLAGS -Werror)
endif()
file(GLOB java_sources CONFIGURE_DEPENDS "${api}/strandprof/*.java")
add_jar(strandprof_jar SOURCES ${java_sources} "${CMAKE_CURRENT_BINARY_DIR}/Layout.java"
        OUTPUT_NAME strandprof OUTPUT_DIR "${jar_dir}"
        GENERATE_NATIVE_HEADERS strandprof_jar_headers)
install(FILES "${jar_dir}/strandprof.jar" "${jar_dir}/strandprof.pom"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/java")

add_library(strandprof_java SHARED native.c)
strandprof_recording_side(strandprof_java)
target_include_directories(strandprof_java SYSTEM PRIVATE
                           "${STRANDPROF_JNI_HEADERS}" "${STRANDPROF_JNI_HEADERS}/linux"
                           "$<TARGET_PROPERTY:strandprof_jar_headers,INTERFACE_INCLUDE_DIRECTORIES>")
target_link_libraries(strandprof_java PRIVATE strandprof_recorder strandprof_jar_headers)
set_target_properties(strandprof_java PROPERTIES OUTPUT_NAME strandprof-java
                      LIBRARY_OUTPUT_DIRECTORY "${STRANDPROF_LIB_DIR}/strandprof"
                      BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH "$ORIGIN/..")
install(TARGETS strandprof_java DESTINATION "${CMAKE_INSTALL_LIBDIR}/strandprof")
