find_package(meshoptimizer REQUIRED)
ogrecook_module(USES converters_model LIBRARIES meshoptimizer::meshoptimizer)
