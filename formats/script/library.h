#pragma once

// Finds script objects by name among many files, reading and parsing only as many as it takes.

#include <functional>
#include <memory>

#include "formats/script/object.h"

namespace ogrecook::script {

struct Script;

// Where a library's files come from.
struct ScriptFiles {
    // The files with that extension that may define a name, or all of them for an empty name. They are named as
    // places give them, and the first definition wins.
    std::function<std::vector<std::string>(std::string_view extension, std::string_view name)> candidates;
    // The name of the file that an import asks for, which may have any extension; empty if there is none.
    std::function<std::string(std::string_view import)> locate;
    std::function<Blob(const std::string& name)> read;
};

// A single text, which imports nothing. The extension of its name tells its kind.
ScriptFiles oneScriptFile(std::string name, Blob text);

// Any thread may call it. What it returns lasts as long as it does.
class Library {
public:
    explicit Library(ScriptFiles files, EngineVersion version = {}, const Grammar* grammar = nullptr);
    ~Library();

    // The object of that kind ("material", "particle_system", "overlay", "overlay_element", "font", "program",
    // "sampler", "compositor") and name, or null. Whatever era's syntax it is written in, it comes in today's:
    //
    // - Imports, inheritance, overlay templates, variables and texture aliases are applied.
    // - A material of OGRE 0.9 has one technique and one pass, and its layers are texture units. Its `style` stays
    //   HeaderStyle::Early.
    // - Keywords and choices are spelt as in the grammar. Those with a successor are replaced by it:
    //   `cubic_texture x.jpg separateUV` becomes `texture x.jpg cubic`, and `lod_distances` becomes `lod_values`.
    // - Every line fits one of its keyword's forms, so its values need no counting. The others are left out, as the
    //   engine leaves them out, and each time the object is asked for `diagnostics` gets a warning for each.
    //   Only the lines of an emitter, affector or element of an unknown type are as written.
    const Object* find(std::string_view kind, std::string_view name, Diagnostics& diagnostics);

    // The names of that kind, in the order of their definitions. With `file`, only those that it defines;
    // throws if that file is not text.
    std::vector<std::string_view> namesOf(std::string_view kind, std::string_view file = {});

    // For those who resolve a script themselves: see Surroundings.
    const Script* import(std::string_view file);
    const Object* findParent(std::string_view keyword, std::string_view name);

private:
    class Shelf;
    std::unique_ptr<Shelf> shelf_;
};

}  // namespace ogrecook::script
