#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/base/bytes.h"
#include "formats/base/diagnostic.h"
#include "formats/base/engine_version.h"

namespace ogrecook::script {

// Told by the extension, and listed in the order in which the engine loads them. Other files are only imported.
enum class FileKind { Program, Material, Particle, Compositor, Generic, Font, Overlay, Other };

inline constexpr std::array<std::string_view, 7> kScriptExtensions{".program", ".material", ".particle", ".compositor",
                                                                   ".os",      ".fontdef",  ".overlay"};

FileKind fileKindOf(std::string_view path);

// Whether that engine reads such a file a line at a time, as OGRE did before it had a script compiler. Then letter
// case is free, names may hold spaces, quotes mean nothing and parents need no import.
bool isReadByLine(FileKind kind, EngineVersion version);

// The text of one file. Everything parsed from it points into this text.
class Source {
public:
    Source(std::string name, Blob bytes);

    const std::string& name() const { return name_; }
    std::string_view text() const { return bytes_.text(); }
    FileKind kind() const { return kind_; }

    bool holds(std::string_view part) const;
    // Columns count characters, and a byte order mark is none.
    Place placeOf(const char* position) const;
    // Without its line end.
    std::string_view lineAt(const char* position) const;
    // The white space that starts that line.
    std::string_view indentAt(const char* position) const;
    // The first line end of the file, or "\n".
    std::string_view lineEnd() const;

private:
    size_t lineIndexAt(const char* position) const;

    std::string name_;
    Blob bytes_;
    FileKind kind_;
    mutable std::once_flag indexed_;  // most files never need their lines counted
    mutable std::vector<uint32_t> lineStarts_;
};

// A stretch of a source's text.
struct Span {
    const Source* source = nullptr;
    std::string_view text;

    Place place() const { return source->placeOf(text.data()); }
};

// Replaces a stretch of a source's text, which is empty for an insertion.
struct Edit {
    std::string_view old;
    std::string text;
};

// A diagnostic that still points into its source, and may know its mend.
struct Finding {
    Severity severity = Severity::Error;
    std::string_view code;
    Span at;
    std::string message;
    std::string hint;
    std::vector<Edit> fix;  // all or none, in the file of `at`
    std::optional<Span> related;
    std::string relatedMessage;
};

using Findings = std::vector<Finding>;

Diagnostic toDiagnostic(Finding finding);

// The text from the start of one part to the end of a later one.
inline std::string_view between(std::string_view first, std::string_view last) {
    return {first.data(), static_cast<size_t>(last.data() + last.size() - first.data())};
}
inline std::string_view startOf(std::string_view part) { return part.substr(0, 0); }
inline std::string_view endOf(std::string_view part) { return part.substr(part.size()); }

}  // namespace ogrecook::script
