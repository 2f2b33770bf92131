#pragma once

// Script objects: statements whose headers have been understood, and which have inherited from their parents.

#include <map>

#include "formats/base/math.h"
#include "formats/script/syntax.h"

namespace ogrecook::script {

struct BlockRule;
struct Opening;

// One line of an object. The accessors read as the engine does, so "0.5f" is 0.5, and give `fallback` where the line
// has no such value.
struct Property {
    std::string_view keyword;
    Words values;
    const Statement* origin = nullptr;
    bool inherited = false;
    bool copied = false;  // from an overlay template, which may be of another type

    size_t size() const { return values.size(); }
    std::string_view word(size_t index = 0) const { return index < size() ? values[index].text : std::string_view(); }
    float real(size_t index = 0, float fallback = 0) const;
    uint32_t integer(size_t index = 0, uint32_t fallback = 0) const;
    // True for on, true, yes and 1.
    bool flag(size_t index = 0) const;
    Vec3 vector(size_t first = 0) const;
    // Alpha is 1 unless a fourth number follows.
    Vec4 colour(size_t first = 0) const;
    // All values, with single spaces between them.
    std::string text() const;
    Place place() const { return origin->start().place(); }
};

enum class HeaderStyle {
    Current,
    Keywordless,    // a bare name, as particle systems, overlays and fonts once had
    Parenthesised,  // container Panel(Name)
    Early,          // a material of OGRE 0.9, or one of its layers
};

// Values by name, with its $.
using Variables = std::map<std::string_view, std::string_view>;

struct Object {
    // Today's word for it, however it is written: "material", "pass", "emitter", "vertex_program_ref",
    // "overlay_element" for containers and elements, "entity" for a 3D overlay element.
    std::string_view keyword;
    std::string_view name;
    Words values;                      // the rest of the header
    std::vector<Property> properties;  // inherited ones first; where a keyword repeats, the last line counts
    std::vector<Object> children;

    const Statement* origin = nullptr;
    const BlockRule* rule = nullptr;  // what it is, or was likely meant to be; null if there is no telling
    const Opening* opening = nullptr;
    HeaderStyle style = HeaderStyle::Current;
    bool isAbstract = false;
    bool inherited = false;   // taken whole from a parent
    bool incomplete = false;  // a parent could not be had, so lines may be lacking
    uint32_t generation = 0;  // its longest line of parents
    Variables variables;

    // "Box" for an emitter, "Panel" for an overlay element, the language of a program, the mesh of an entity.
    std::string_view type() const { return values.empty() ? std::string_view() : values.front().text; }
    // Whether the grammar has such a block in this place.
    bool isKnown() const { return opening || style == HeaderStyle::Early; }
    // The name by which the script compiler knows it: of several words with no quotes, only the first.
    std::string_view compiledName() const;
    // The word that opens it, as written.
    const Word& writtenKeyword() const;
    // The last line with that keyword, or null.
    const Property* find(std::string_view wanted) const;
    Place place() const { return origin->start().place(); }
    // Where its name is written, or else its first word.
    Span nameSpan() const;
    // Whether the text is written between its header's start and its closing brace.
    bool encloses(Span span) const;
    // The rule of its type if it has a known one, else `rule`.
    const BlockRule* typedRule() const;
};

// Where a finding lies in a line that a top-level object inherits, names that object as its second place.
void noteHeir(Finding& finding, const Object& heir);

}  // namespace ogrecook::script
