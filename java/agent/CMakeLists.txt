# The agent's Java classes and ASM's, as one file for the agent to embed. Sets
# STRANDPROF_AGENT_CLASSES to its path, if it can be built.
find_package(Java 17 COMPONENTS Development QUIET)
if(NOT Java_FOUND)
  return()
endif()
file(REAL_PATH "${Java_JAVAC_EXECUTABLE}" javac)
cmake_path(GET javac PARENT_PATH jdk_bin)
find_path(JVMTI_INCLUDE_DIR jvmti.h HINTS "${jdk_bin}/../include" NO_CMAKE_FIND_ROOT_PATH)
foreach(jar asm asm-tree)
  find_file(ASM_JAR_${jar} ${jar}.jar PATHS /usr/share/java /usr/local/share/java
            PATH_SUFFIXES objectweb-asm NO_CMAKE_FIND_ROOT_PATH)
endforeach()
if(NOT JVMTI_INCLUDE_DIR OR NOT ASM_JAR_asm OR NOT ASM_JAR_asm-tree)
  return()
endif()

file(GLOB_RECURSE hooks CONFIGURE_DEPENDS hooks/*.java)
file(GLOB_RECURSE rewriter CONFIGURE_DEPENDS rewriter/*.java)
set(packed "${CMAKE_CURRENT_BINARY_DIR}/classes.bin")
# Joining strings by invokedynamic would load hundreds of classes while one is being rewritten.
set(options -d classes -source 17 -target 17 -XDstringConcat=inline -Xlint:all,-options
            -J-XX:TieredStopAtLevel=1)
if(STRANDPROF_WERROR)
  list(APPEND options -Werror)
endif()
add_custom_command(
  OUTPUT "${packed}"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf classes
  COMMAND "${javac}" ${options} --patch-module "java.base=${CMAKE_CURRENT_SOURCE_DIR}/hooks" ${hooks}
  COMMAND "${javac}" ${options} -cp "${ASM_JAR_asm}:${ASM_JAR_asm-tree}" ${rewriter}
  COMMAND "${CMAKE_COMMAND}" "-DJARS=${ASM_JAR_asm}$<SEMICOLON>${ASM_JAR_asm-tree}"
          "-DOUTPUT=${packed}" -P "${CMAKE_CURRENT_SOURCE_DIR}/PackClasses.cmake"
  DEPENDS ${hooks} ${rewriter} "${ASM_JAR_asm}" "${ASM_JAR_asm-tree}" PackClasses.cmake
  COMMENT "Compiling the JVM agent's classes"
  VERBATIM)
add_custom_target(strandprof_agent_classes DEPENDS "${packed}")
set(STRANDPROF_AGENT_CLASSES "${packed}" PARENT_SCOPE)
