ogrecook_module(USES runtime_stage
                LIBRARIES runtime_gl runtime_vulkan runtime_d3d12
                          # Things that move.
                          runtime_living

                          # Worlds.
                          runtime_worlds

                          # Things in front of the scene.
                          runtime_overlay
                )
