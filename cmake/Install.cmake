# What other projects get of this one: targets and functions through FetchContent, files through `cmake --install`.

add_executable(ogrecook::ogrecook ALIAS ogrecook)
add_library(ogrecook::pack ALIAS formats_pack)
add_library(ogrecook::runtime ALIAS runtime_renderer)
include("${PROJECT_SOURCE_DIR}/integrations/cmake/OgrecookFunctions.cmake")

option(OGRECOOK_INSTALL "Add install rules and packages" ${PROJECT_IS_TOP_LEVEL})
if(NOT OGRECOOK_INSTALL)
    return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/ogrecook")
set(data_folder "${CMAKE_INSTALL_DATADIR}/ogrecook")

install(TARGETS ogrecook EXPORT ogrecookProgram)
install(EXPORT ogrecookProgram NAMESPACE ogrecook:: DESTINATION "${package_folder}")

# They would hide OGRE's own tools, so they come only with `cmake --install build --component stand-ins`.
foreach(name OgreXMLConverter OgreMeshUpgrader)
    install(CODE "file(CREATE_LINK ogrecook \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}/${name}\" SYMBOLIC)"
            COMPONENT stand-ins EXCLUDE_FROM_ALL)
endforeach()

# Installs what the program prints when given these arguments.
function(ogrecook_install_printed folder name)
    set(file "${PROJECT_BINARY_DIR}/${name}.printed")
    list(JOIN ARGN " " arguments)
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:ogrecook>\" ${arguments} OUTPUT_FILE \"${file}\"
                                  COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES "${file}" DESTINATION "${folder}" RENAME "${name}")
endfunction()

ogrecook_install_printed("${CMAKE_INSTALL_MANDIR}/man1" ogrecook.1 manual)
ogrecook_install_printed("${CMAKE_INSTALL_DATADIR}/bash-completion/completions" ogrecook completions bash)
ogrecook_install_printed("${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions" _ogrecook completions zsh)
ogrecook_install_printed("${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" ogrecook.fish completions fish)
install(DIRECTORY schemas integrations/bazel integrations/example integrations/github DESTINATION "${data_folder}")
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC OPTIONAL)

# Installs a module with its headers, and the modules that it links.
function(ogrecook_install_module module)
    get_target_property(done ${module} OGRECOOK_INSTALLED)
    if(done)
        return()
    endif()
    set_target_properties(${module} PROPERTIES OGRECOOK_INSTALLED TRUE)
    install(TARGETS ${module} EXPORT ogrecookLibraries ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/ogrecook"
            INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/ogrecook")
    string(REPLACE "_" "/" folder ${module})
    file(GLOB headers "${PROJECT_SOURCE_DIR}/${folder}/*.h")
    install(FILES ${headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/ogrecook/${folder}")

    get_target_property(linked ${module} LINK_LIBRARIES)
    list(FILTER linked INCLUDE REGEX "^(formats|runtime)_")
    foreach(each IN LISTS linked)
        ogrecook_install_module(${each})
    endforeach()
endfunction()

set_target_properties(formats_pack PROPERTIES EXPORT_NAME pack)
set_target_properties(runtime_renderer PROPERTIES EXPORT_NAME runtime)
ogrecook_install_module(runtime_renderer)
install(EXPORT ogrecookLibraries NAMESPACE ogrecook:: DESTINATION "${package_folder}")

write_basic_package_version_file(ogrecookConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES integrations/cmake/ogrecookConfig.cmake integrations/cmake/OgrecookFunctions.cmake
              "${PROJECT_BINARY_DIR}/ogrecookConfigVersion.cmake" DESTINATION "${package_folder}")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The ogrecook project")
set(CPACK_PACKAGE_DESCRIPTION
    "Converts models to .mesh and .skeleton, checks scripts, cooks scenes, maps and\nterrain into packs, and draws packs to compare them with golden images.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The program opens these when a job needs them.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libassimp5, libfreetype6, libegl1, libegl-mesa0, libgl1-mesa-dri, libvulkan1, mesa-vulkan-drivers, libvkd3d1, libvkd3d-utils1")
include(CPack)
