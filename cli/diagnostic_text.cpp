#include "cli/diagnostic_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/base/text.h"

namespace ogrecook {
namespace {

// Appends in place: an old project has tens of thousands of findings, and a string for each part doubled their cost.
class DiagnosticWriter {
public:
    DiagnosticWriter(std::string& text, bool colour) : text_(text), colour_(colour) {}

    void write(const Diagnostic& diagnostic) {
        const std::string_view style = diagnostic.severity == Severity::Error     ? "1;31"
                                       : diagnostic.severity == Severity::Warning ? "1;33"
                                                                                  : "1;36";
        painted("1", [&] { place(diagnostic.place); }) += ": ";
        painted(style, [&] { text_ += toString(diagnostic.severity); }) += ": ";
        quoted(diagnostic.message) += ' ';
        painted("2", [&] { (text_ += '[').append(diagnostic.code) += ']'; }) += '\n';
        if (!diagnostic.sourceLine.empty()) sourceLine(diagnostic, style);
        for (const RelatedPlace& related : diagnostic.related) {
            text_ += "  ";
            place(related.place) += ": ";
            quoted(related.message) += '\n';
        }
        if (diagnostic.hint.empty()) return;
        text_ += "  ";
        painted("1;32", [&] { text_ += "hint"; }) += ": ";
        quoted(diagnostic.hint) += '\n';
    }

private:
    template <class Write>
    std::string& painted(std::string_view style, Write write) {
        if (colour_) text_.append("\x1B[").append(style) += 'm';
        write();
        return colour_ ? text_ += "\x1B[0m" : text_;
    }

    std::string& quoted(std::string_view words) {
        return isPlainAscii(words) ? text_ += words : text_ += onOneLine(words);
    }

    std::string& place(const Place& place) {
        if (place == Place()) return text_ += "ogrecook";
        quoted(place.file);
        return text_ += positionSuffix(place);
    }

    void sourceLine(const Diagnostic& diagnostic, std::string_view style) {
        constexpr size_t kNumberWidth = 5;
        const fmt::format_int number(diagnostic.place.line);
        text_.append(kNumberWidth - std::min(number.size(), kNumberWidth), ' ').append(number.data(), number.size());
        text_ += " | ";
        quoted(diagnostic.sourceLine) += "\n      | ";
        // Columns count characters.
        std::string_view rest = diagnostic.sourceLine;
        for (uint32_t column = 1; column < diagnostic.place.column && !rest.empty(); ++column) {
            text_ += rest[0] == '\t' ? '\t' : ' ';
            rest.remove_prefix((rest[0] & 0x80) == 0 ? 1 : std::max<size_t>(utf8SequenceLength(rest), 1));
        }
        const size_t width = std::clamp<size_t>(diagnostic.width, 1, diagnostic.sourceLine.size());
        painted(style, [&] { (text_ += '^').append(width - 1, '~'); }) += '\n';
    }

    std::string& text_;
    bool colour_;
};

Value placeValue(const Place& place) {
    Value value = Value::object({{"file", place.file}, {"line", place.line}, {"column", place.column}});
    if (place.offset) value.set("offset", *place.offset);
    return value;
}

}  // namespace

void appendDiagnostic(std::string& text, const Diagnostic& diagnostic, bool colour) {
    DiagnosticWriter(text, colour).write(diagnostic);
}

std::string diagnosticText(const Diagnostic& diagnostic, bool colour) {
    std::string text;
    appendDiagnostic(text, diagnostic, colour);
    return text;
}

Value diagnosticValue(const Diagnostic& diagnostic) {
    Value value = placeValue(diagnostic.place);
    value.set("severity", toString(diagnostic.severity));
    value.set("code", diagnostic.code);
    value.set("message", diagnostic.message);
    if (!diagnostic.hint.empty()) value.set("hint", diagnostic.hint);
    if (!diagnostic.related.empty()) {
        Value& list = value.set("related", Value::array());
        for (const RelatedPlace& related : diagnostic.related) {
            list.push(placeValue(related.place)).set("message", related.message);
        }
    }
    return value;
}

std::string onOneLine(std::string_view text) {
    std::string line = printable(text);
    std::replace(line.begin(), line.end(), '\n', ' ');
    return line;
}

}  // namespace ogrecook
