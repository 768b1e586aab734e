# Writes the class files under classes/, and those of JARS, one after another into OUTPUT.
foreach(jar IN LISTS JARS)
  file(ARCHIVE_EXTRACT INPUT "${jar}" DESTINATION classes PATTERNS org/*)
endforeach()
file(GLOB_RECURSE classes classes/*.class)
list(FILTER classes EXCLUDE REGEX "/signature/[^/]*$|/package-info\\.class$")
execute_process(COMMAND "${CMAKE_COMMAND}" -E cat ${classes} OUTPUT_FILE "${OUTPUT}"
                COMMAND_ERROR_IS_FATAL ANY)
