ogrecook_module(USES formats_base)
ogrecook_embed(${MODULE} ogreGrammarText "${PROJECT_SOURCE_DIR}/schemas/ogre.grammar")
