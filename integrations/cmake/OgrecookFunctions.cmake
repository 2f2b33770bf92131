# ogrecook_convert(NAME INPUT file OUTPUT file [INCLUDE path...] [OPTIONS option...] [DEPENDS target-or-file...])
# ogrecook_cook(NAME INPUT file OUTPUT file [INCLUDE path...] [OPTIONS option...] [DEPENDS target-or-file...])
# ogrecook_check(NAME PATHS path... [INCLUDE path...] [OPTIONS option...] [DEPENDS target-or-file...])
# ogrecook_verify(NAME [PROJECT folder] [PACKS folder] [OPTIONS option...] [DEPENDS target...])
#
# Inputs are relative to the current source folder; OUTPUT and PACKS to the current binary folder.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

macro(_ogrecook_parse single multiple)
    cmake_parse_arguments(PARSE_ARGV ${_ogrecook_first_keyword} ARG "" "${single}" "${multiple};OPTIONS;DEPENDS")
    if(ARG_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "${name}: unknown arguments: ${ARG_UNPARSED_ARGUMENTS}")
    endif()
    foreach(path IN LISTS ARG_INCLUDE)
        cmake_path(ABSOLUTE_PATH path NORMALIZE)
        list(APPEND ARG_OPTIONS -I "${path}")
    endforeach()
endmacro()

# Make would run the command for ever if an output that did not change kept its time, hence the touch.
function(_ogrecook_add_step name output comment)
    cmake_parse_arguments(PARSE_ARGV 3 STEP "" "DEPFILE" "ARGUMENTS;DEPENDS")
    add_custom_command(OUTPUT "${output}"
                       COMMAND ogrecook::ogrecook ${STEP_ARGUMENTS} --depfile "${STEP_DEPFILE}"
                       COMMAND "${CMAKE_COMMAND}" -E touch "${output}"
                       DEPENDS ogrecook::ogrecook ${STEP_DEPENDS}
                       DEPFILE "${STEP_DEPFILE}" COMMENT "${comment}" VERBATIM)
    add_custom_target(${name} ALL DEPENDS "${output}")
endfunction()

function(_ogrecook_transform command name)
    set(_ogrecook_first_keyword 2)
    _ogrecook_parse("INPUT;OUTPUT" INCLUDE)
    if(NOT ARG_INPUT OR NOT ARG_OUTPUT)
        message(FATAL_ERROR "${name}: ogrecook_${command} needs INPUT and OUTPUT")
    endif()
    cmake_path(ABSOLUTE_PATH ARG_INPUT NORMALIZE OUTPUT_VARIABLE input)
    cmake_path(ABSOLUTE_PATH ARG_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE OUTPUT_VARIABLE output)
    get_property(maker GLOBAL PROPERTY "OGRECOOK_MAKER_OF_${input}")
    set_property(GLOBAL PROPERTY "OGRECOOK_MAKER_OF_${output}" ${name})
    if(maker OR EXISTS "${input}" OR IS_ABSOLUTE "${ARG_INPUT}")
        list(APPEND ARG_DEPENDS ${maker} "${input}")
    else()
        set(input "${ARG_INPUT}")  # a name to look up in the INCLUDE paths
    endif()
    _ogrecook_add_step(${name} "${output}" "ogrecook ${command} ${ARG_INPUT}"
                       DEPFILE "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.d" DEPENDS ${ARG_DEPENDS}
                       ARGUMENTS ${command} "${input}" -o "${output}" ${ARG_OPTIONS})
endfunction()

function(ogrecook_convert name)
    _ogrecook_transform(convert ${name} ${ARGN})
endfunction()

function(ogrecook_cook name)
    _ogrecook_transform(cook ${name} ${ARGN})
endfunction()

# Both a step of the build and a test.
function(ogrecook_check name)
    set(_ogrecook_first_keyword 1)
    _ogrecook_parse("" "PATHS;INCLUDE")
    foreach(path IN LISTS ARG_PATHS)
        cmake_path(ABSOLUTE_PATH path NORMALIZE)
        list(APPEND ARG_OPTIONS "${path}")
    endforeach()
    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.checked")
    _ogrecook_add_step(${name} "${stamp}" "ogrecook check ${name}" DEPFILE "${stamp}.d" DEPENDS ${ARG_DEPENDS}
                       ARGUMENTS check ${ARG_OPTIONS})
    add_test(NAME ${name} COMMAND ogrecook::ogrecook check ${ARG_OPTIONS})
endfunction()

# A test, and the target NAME_update, which records the golden images.
function(ogrecook_verify name)
    set(_ogrecook_first_keyword 1)
    _ogrecook_parse("PROJECT;PACKS" "")
    cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR "${ARG_PROJECT}" OUTPUT_VARIABLE project)
    cmake_path(APPEND CMAKE_CURRENT_BINARY_DIR "${ARG_PACKS}" OUTPUT_VARIABLE packs)
    set(command ogrecook::ogrecook verify "${project}" -o "${packs}" --report "${CMAKE_CURRENT_BINARY_DIR}/${name}-report"
                ${ARG_OPTIONS})
    add_test(NAME ${name} COMMAND ${command})
    add_custom_target(${name}_update COMMAND ${command} --update DEPENDS ${ARG_DEPENDS} VERBATIM)
endfunction()

cmake_policy(POP)
