# One set of assets, built by CMake here, by Bazel in BUILD.bazel and by `ogrecook build` in ogrecook.toml.
cmake_minimum_required(VERSION 3.21)
project(example LANGUAGES CXX)
enable_testing()

set(OGRECOOK_FETCH "" CACHE STRING "GIT_REPOSITORY;URL;GIT_TAG;COMMIT to build ogrecook, rather than find it installed")
if(OGRECOOK_FETCH)
    include(FetchContent)
    FetchContent_Declare(ogrecook ${OGRECOOK_FETCH})
    FetchContent_MakeAvailable(ogrecook)
else()
    find_package(ogrecook 0.1 REQUIRED COMPONENTS libraries)
endif()

ogrecook_check(check_media PATHS media)
ogrecook_convert(sign_mesh INPUT media/sign.mesh.xml OUTPUT meshes/sign.mesh)
ogrecook_cook(sign_pack INPUT "${CMAKE_CURRENT_BINARY_DIR}/meshes/sign.mesh" OUTPUT packs/sign.pack INCLUDE media)
ogrecook_verify(golden PACKS packs DEPENDS sign_pack)

add_executable(viewer viewer.cpp)
target_link_libraries(viewer PRIVATE ogrecook::runtime)
