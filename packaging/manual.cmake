# Writes the manual page from the program's own help, so that the two cannot differ.
cmake_minimum_required(VERSION 3.22)

# Appends the help for those arguments to `page`, laid out as the program does.
function(append_help)
    execute_process(COMMAND ${PROGRAM} ${ARGN} --help
        OUTPUT_VARIABLE help OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(last_help "${help}" PARENT_SCOPE)
    string(REPLACE "\\" "\\e" help "${help}")
    string(REPLACE "-" "\\-" help "${help}")
    string(REPLACE "'" "\\(aq" help "${help}")
    string(REPLACE "\n." "\n\\&." help "${help}")
    set(page "${page}.nf\n${help}\n.fi\n" PARENT_SCOPE)
endfunction()

set(page ".TH WILDFIRE 1 \"\" \"wildfire ${VERSION}\"
.SH NAME
wildfire \\- simulate fire, forests, sand and water on the GPU
.SH DESCRIPTION
")
append_help()

string(REGEX MATCH "Subcommands:(\n  [^\n]+)+" listing "${last_help}")
string(REGEX MATCHALL "\n  [a-z][a-z-]*" subcommands "${listing}")
foreach(subcommand IN LISTS subcommands)
    string(STRIP ${subcommand} subcommand)
    string(TOUPPER ${subcommand} heading)
    string(APPEND page ".SH \"WILDFIRE ${heading}\"\n")
    append_help(${subcommand})
endforeach()

string(APPEND page ".SH \"SEE ALSO\"\nThe full manual is in share/doc/wildfire/docs.\n")
file(WRITE ${OUTPUT} "${page}")
