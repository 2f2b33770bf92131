find_package(tomlplusplus REQUIRED)
ogrecook_module(USES converters_jobs LIBRARIES tomlplusplus::tomlplusplus)
