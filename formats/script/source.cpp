#include "formats/script/source.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "formats/base/text.h"

namespace ogrecook::script {
namespace {

// Only a generated file has longer lines, and quoting one for each finding would take quadratic time.
constexpr size_t kLongestQuotedLine = 1000;

// A byte that is not UTF-8 is taken as one Latin-1 character.
uint32_t characterCount(std::string_view text) {
    if (text.size() > kLongestQuotedLine || isPlainAscii(text)) return static_cast<uint32_t>(text.size());
    uint32_t count = 0;
    for (; !text.empty(); ++count) text.remove_prefix(std::max<size_t>(1, utf8SequenceLength(text)));
    return count;
}

}  // namespace

FileKind fileKindOf(std::string_view path) {
    const auto* found = std::ranges::find_if(
        kScriptExtensions, [&](std::string_view extension) { return endsWithIgnoringCase(path, extension); });
    return static_cast<FileKind>(found - kScriptExtensions.begin());
}

bool isReadByLine(FileKind kind, EngineVersion version) {
    const bool ofOverlaySystem = kind == FileKind::Font || kind == FileKind::Overlay;
    return version < (ofOverlaySystem ? EngineVersion{1, 11, 0} : EngineVersion{1, 5, 0});
}

Source::Source(std::string name, Blob bytes)
    : name_(std::move(name)),
      bytes_(std::move(bytes)),
      // OGRE's samples kept overlay templates in .inc files, so that they were not loaded on their own.
      kind_(endsWithIgnoringCase(name_, ".inc") ? FileKind::Overlay : fileKindOf(name_)) {}

bool Source::holds(std::string_view part) const {
    const std::less_equal<> notAfter;
    return notAfter(text().data(), part.data()) && notAfter(endOf(part).data(), endOf(text()).data());
}

size_t Source::lineIndexAt(const char* position) const {
    const std::string_view all = text();
    std::call_once(indexed_, [&] {
        lineStarts_.push_back(static_cast<uint32_t>(all.size() - withoutByteOrderMark(all).size()));
        // Both searches move forward only, and find() is far quicker than a loop over the bytes.
        size_t feed = all.find('\n');
        size_t carriage = all.find('\r');
        while (std::min(feed, carriage) != std::string_view::npos) {
            const size_t end = carriage < feed && carriage + 1 != feed ? carriage : feed;
            lineStarts_.push_back(static_cast<uint32_t>(end + 1));
            if (feed <= end) feed = all.find('\n', end + 1);
            if (carriage <= end) carriage = all.find('\r', end + 1);
        }
    });
    const auto offset = static_cast<uint32_t>(position - all.data());
    return std::upper_bound(lineStarts_.begin() + 1, lineStarts_.end(), offset) - lineStarts_.begin() - 1;
}

Place Source::placeOf(const char* position) const {
    const size_t index = lineIndexAt(position);
    const char* start = text().data() + lineStarts_[index];
    return {name_, static_cast<uint32_t>(index + 1), characterCount({start, std::max(start, position)}) + 1};
}

std::string_view Source::lineAt(const char* position) const {
    const size_t index = lineIndexAt(position);
    const size_t end = index + 1 < lineStarts_.size() ? lineStarts_[index + 1] : text().size();
    std::string_view line = text().substr(lineStarts_[index], end - lineStarts_[index]);
    while (line.ends_with('\n') || line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

std::string_view Source::indentAt(const char* position) const {
    const std::string_view line = lineAt(position);
    return line.substr(0, line.find_first_not_of(" \t"));
}

std::string_view Source::lineEnd() const {
    const size_t at = text().find_first_of("\r\n");
    if (at == std::string_view::npos) return "\n";
    return text().substr(at).starts_with("\r\n") ? "\r\n" : text().substr(at, 1);
}

Diagnostic toDiagnostic(Finding finding) {
    Diagnostic diagnostic{finding.severity, std::string(finding.code), finding.at.place(), std::move(finding.message),
                          std::move(finding.hint)};
    // A suggestion is half the message, and is not to be lost where only messages are shown.
    if (diagnostic.hint.starts_with("did you mean")) diagnostic.message += "; " + std::exchange(diagnostic.hint, {});
    const std::string_view marked = finding.at.text;
    const std::string_view line = finding.at.source->lineAt(marked.data());
    if (line.size() <= kLongestQuotedLine && line.find('\0') == std::string_view::npos) {
        diagnostic.sourceLine = line;
        diagnostic.width = std::max(1U, characterCount(marked.substr(0, endOf(line).data() - marked.data())));
    }
    if (finding.related) diagnostic.related.push_back({finding.related->place(), std::move(finding.relatedMessage)});
    return diagnostic;
}

}  // namespace ogrecook::script
