ogrecook_module(USES formats_base formats_archive)
ogrecook_embed(${MODULE} ogreGrammarText "${PROJECT_SOURCE_DIR}/schemas/ogre.grammar")
