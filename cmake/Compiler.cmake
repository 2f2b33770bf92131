# Language level, optimisation and warnings for every target of this project.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# One translation unit a module makes a clean build several times quicker. Turn it off for quick rebuilds.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -ftree-vectorize -DNDEBUG")
    # Fused multiply-add would make the output depend on the processor.
    add_compile_options(-ffp-contract=off -fno-math-errno)
    add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # g++ 12 raises the first inside std::string; the second is an artefact of unity builds.
        add_compile_options(-Wno-restrict $<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
    endif()
    if(OGRECOOK_WERROR)
        add_compile_options(-Werror)
    endif()
    if(OGRECOOK_FUZZ)
        add_compile_options(-fsanitize=fuzzer-no-link)
    endif()
    if(OGRECOOK_SANITIZE OR OGRECOOK_FUZZ)
        # Optimising instrumented code takes longer than the tests save by it; a fuzzer runs long enough to gain.
        set(CMAKE_CXX_FLAGS_RELEASE "-g1")
        add_compile_options($<$<BOOL:${OGRECOOK_FUZZ}>:-O1>)
        add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
        add_compile_definitions(OGRECOOK_SANITIZE)
        add_link_options(-fsanitize=address,undefined)
    elseif(OGRECOOK_SANITIZE_THREADS)
        set(CMAKE_CXX_FLAGS_RELEASE "-g1")
        add_compile_options(-fsanitize=thread)
        add_compile_definitions(OGRECOOK_SANITIZE_THREADS)
        add_link_options(-fsanitize=thread)
    endif()
endif()
