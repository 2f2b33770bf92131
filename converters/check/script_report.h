#pragma once

// What checking one script yields: its own findings, and what has to be held against other files.

#include "formats/script/script.h"

namespace ogrecook::check {

using script::Finding;
using script::Findings;
using script::Span;

// Names are hashed while their text is still in the cache, on the thread that read it.
inline size_t hashOfName(std::string_view name) { return std::hash<std::string_view>()(name); }

struct Name {
    std::string_view kind;
    std::string_view name;
    size_t hash = hashOfName(name);

    bool operator==(const Name& other) const { return hash == other.hash && name == other.name && kind == other.kind; }
};

struct NameHash {
    size_t operator()(const auto& key) const noexcept { return key.hash; }
};

struct CoordinateUse {
    uint32_t set = 0;
    Span at;
};

struct Definition {
    std::string_view kind;     // "material", "program" and so on
    std::string_view keyword;  // "vertex_program"
    std::string_view name;
    std::string_view engineName;  // only the first word, where the name lacks its quotes
    Span at;
    uint32_t position = 0;                   // of its top-level object in the file
    std::vector<CoordinateUse> coordinates;  // the sets that a material's fixed-function units read
    size_t hash = hashOfName(engineName);
};

struct Reference {
    std::string_view kind;  // that of a definition, or of a file: "texture", "image", "source", "mesh", "import"
    std::string_view name;
    Span at;
    Span heir;  // the object that inherits the line; no source if the line is its own
    std::string_view keyword;
    uint32_t position = 0;
    uint32_t frames = 0;  // of an animated texture, whose name is then the frames' base
    bool cube = false;
    bool late = false;      // it may be defined afterwards
    bool optional = false;  // the engine goes on without it
    size_t hash = hashOfName(name);
};

// The settings of one `texture` line, which every use of that texture must share.
struct TextureUse {
    std::string_view name;
    std::string settings;
    Span at;
    size_t hash = hashOfName(name);
};

// Findings, by index, whose fix is safe only if other files do not rely on a name.
using GuardedFixes = std::vector<std::pair<std::string_view, size_t>>;

struct ScriptReport {
    Findings findings;
    std::vector<Definition> definitions;
    std::vector<Reference> references;
    std::vector<TextureUse> textures;
    std::vector<Reference> missingParents;
    std::vector<std::string_view> parents;
    std::vector<Name> topLevelNames;  // what another file could import
    std::vector<std::string_view> aliasesSet;
    GuardedFixes aliasLines;           // unless the alias is set
    GuardedFixes unquotedDefinitions;  // unless the name's first word is used
    GuardedFixes unquotedReferences;   // unless the name's first word is defined
    bool isForeign = false;            // written for ogre-next
};

// Where the rules are while they walk an object.
struct Context {
    const script::Grammar& grammar;
    const script::Object& top;
    uint32_t position;
    EngineVersion version;  // the target's, or inside a block that the target lacks one that has it
    bool readByLine;
    bool abstract;  // the engine makes nothing of it
    ScriptReport& report;

    Context madeConcrete() const { return {grammar, top, position, version, readByLine, false, report}; }
    // The result is valid until the next finding is added.
    Finding& add(Severity severity, std::string_view code, Span at, std::string message, std::string hint = {}) const;
    // Null inside an abstract object.
    Reference* refer(std::string_view kind, std::string_view name, Span at) const;
    // Reports a word that the version lacks or frowns on, and returns that finding.
    Finding* judgeLifetime(const script::Lifetime& lifetime, Span at, std::string_view what) const;
};

}  // namespace ogrecook::check
