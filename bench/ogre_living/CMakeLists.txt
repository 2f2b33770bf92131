# The peer of the `living` suite. Built only where OGRE 1.12's development files are installed.
pkg_check_modules(OGRE_LIVING QUIET IMPORTED_TARGET OGRE)
if(NOT OGRE_LIVING_FOUND)
    return()
endif()
pkg_get_variable(plugins OGRE plugindir)

add_executable(ogre-living EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(ogre-living PRIVATE PkgConfig::OGRE_LIVING)
target_compile_definitions(ogre-living PRIVATE OGRE_PLUGINS="${plugins}/")
set_target_properties(ogre-living PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" CXX_STANDARD 17)
add_dependencies(ogrecook-bench ogre-living)
