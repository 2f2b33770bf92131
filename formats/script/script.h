#pragma once

// One file's objects, with imports and inheritance resolved as the engine does.

#include <unordered_map>

#include "formats/script/grammar.h"
#include "formats/script/object.h"

namespace ogrecook::script {

inline constexpr uint32_t kMaxGenerations = 100;
inline constexpr size_t kMaxInheritedLines = 4'000'000;  // in one file
constexpr size_t kMaxExpandedWords = 10'000'000;

struct Script;

struct Import {
    const Statement* origin = nullptr;
    Word file;
    std::string_view target;         // an object's name, or "*"
    const Script* script = nullptr;  // null if there is no such file

    bool isInclude() const { return origin->keyword() != "import"; }
};

struct MissingParent {
    const Statement* child = nullptr;
    std::string_view keyword;
    std::string_view name;
};

struct Script {
    const Source* source = nullptr;
    Arena arena;
    std::span<const Statement> statements;
    std::vector<Object> objects;  // variables are not yet expanded, since heirs may give them other values
    Variables variables;          // set outside any object, here and then in the imports
    std::vector<Import> imports;
    std::vector<Import> visible;  // the imports that were found, and theirs in turn
    std::unordered_map<std::string_view, size_t> lastNamed;
    std::vector<MissingParent> missingParents;
    Findings findings;
    bool importsLoop = false;
    bool lacksImport = false;  // which is then the likely cause of missing parents
};

// The files around a script.
class Surroundings {
public:
    virtual ~Surroundings() = default;
    // Null if there is no such file. One that is still being linked has `importsLoop` set, and nothing else.
    virtual const Script* import(std::string_view file) = 0;
    // A parent that the script neither has nor imports, where the engine does not ask for an import.
    virtual const Object* findParent(const Object& child, std::string_view name) = 0;
};

// Parses a file into objects that have inherited nothing yet. The source and the grammar must outlive the result.
Script readScript(const Source& source, const Grammar& grammar, EngineVersion version);

// Follows the imports, and gives each object what it inherits.
void linkScript(Script& script, EngineVersion version, Surroundings& surroundings);

// Replaces variables by their values throughout an object. A line that uses an undefined one is dropped: with a
// finding, unless the object is abstract or incomplete.
// `expandedWords` counts on from call to call, and past kMaxExpandedWords this throws `syntax/too-large`.
void expandVariables(Object& object, const Variables& globals, Arena& arena, size_t& expandedWords, Findings& findings);

}  // namespace ogrecook::script
