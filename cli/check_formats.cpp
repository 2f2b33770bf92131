#include "cli/check_formats.h"

#include <algorithm>
#include <utility>

#include "cli/diagnostic_text.h"
#include "converters/check/catalogue.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

template <class Keep>
std::string percentEncoded(std::string_view text, Keep keep) {
    std::string encoded;
    for (const char c : text) {
        if (keep(c)) {
            encoded += c;
        } else {
            encoded += fmt::format("%{:02X}", static_cast<uint8_t>(c));
        }
    }
    return encoded;
}

std::string messageWithHint(const Diagnostic& finding) {
    return finding.hint.empty() ? finding.message : fmt::format("{}\n{}", finding.message, finding.hint);
}

// It starts with its comma, which printAll() takes off the first.
std::string arrayItem(const Value& item) { return fmt::format(",\n{}", trim(toJson(item))); }

std::string summaryJson(const CheckResult& result) {
    return toJson(Value::object({{"files", result.filesChecked},
                                 {"errors", result.errors},
                                 {"warnings", result.warnings},
                                 {"fixable", result.fixable},
                                 {"fixed", result.fixesApplied},
                                 {"inBaseline", result.inBaseline}}));
}

// SARIF reads braces as placeholders, and square brackets as links.
Value sarifMessage(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '{' || c == '}') escaped += c;
        if (c == '[' || c == ']') escaped += '\\';
        escaped += c;
    }
    return Value::object({{"text", escaped}});
}

Value sarifLocation(const Place& place, uint32_t width) {
    std::string_view file = place.file;
    while (file.starts_with("./")) file.remove_prefix(2);
    const std::string path = percentEncoded(file, [](char c) {
        return isDigit(c) || (toLower(c) >= 'a' && toLower(c) <= 'z') ||
               std::string_view("/-._~").find(c) != std::string_view::npos;
    });
    Value physical = Value::object(
        {{"artifactLocation", Value::object({{"uri", path.starts_with('/') ? "file://" + path : path}})}});
    if (place.line > 0) {
        Value& region = physical.set("region", Value::object({{"startLine", place.line}}));
        if (place.column > 0) region.set("startColumn", place.column);
        if (place.column > 0) region.set("endColumn", place.column + width);
    } else if (place.offset) {
        physical.set("region", Value::object({{"byteOffset", *place.offset}}));
    }
    return Value::object({{"physicalLocation", physical}});
}

Value sarifResult(const Diagnostic& finding) {
    Value result = Value::object({{"ruleId", finding.code},
                                  {"level", toString(finding.severity)},
                                  {"message", sarifMessage(messageWithHint(finding))}});
    result.set("locations", Value::array()).push(sarifLocation(finding.place, finding.width));
    if (finding.related.empty()) return result;
    Value& related = result.set("relatedLocations", Value::array());
    for (const RelatedPlace& each : finding.related) {
        related.push(sarifLocation(each.place, 1)).set("message", sarifMessage(each.message));
    }
    return result;
}

// All that comes before the results.
std::string sarifHead(const std::set<std::string>& codes) {
    Value rules = Value::array();
    for (const std::string& code : codes) {
        Value& rule = rules.push(Value::object({{"id", code}}));
        if (const check::CodeEntry* entry = check::findCode(code)) {
            rule.set("shortDescription", sarifMessage(entry->summary));
        }
    }
    const Value tool = Value::object({{"driver", Value::object({{"name", "ogrecook"}, {"rules", rules}})}});
    return fmt::format(
        R"({{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [{{)"
        "\n\"columnKind\": \"unicodeCodePoints\",\n\"tool\": {},\n\"results\": [",
        trim(toJson(tool)));
}

// An error is a failed case, and any other finding a passed one that carries its text.
std::string junitCase(const Diagnostic& finding) {
    const std::string text = escapeMarkup(diagnosticText(finding, false));
    const std::string body = finding.severity == Severity::Error
                                 ? fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                                               escapeMarkup(finding.code), escapeMarkup(finding.message), text)
                                 : fmt::format("<system-out>{}</system-out>", text);
    return fmt::format(
        "    <testcase classname=\"{0}\" name=\"{1} at {2}:{3}\" file=\"{0}\" line=\"{2}\">{4}</testcase>\n",
        escapeMarkup(finding.place.file), escapeMarkup(finding.code), finding.place.line, finding.place.column, body);
}

// Services take a report without cases for a broken one, so a clean run has one.
std::string junitHead(size_t findings, size_t errors) {
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"{0}\" failures=\"{1}\">\n"
        "  <testsuite name=\"ogrecook check\" tests=\"{0}\" failures=\"{1}\" errors=\"0\">\n{2}",
        std::max<size_t>(findings, 1), errors,
        findings == 0 ? "    <testcase classname=\"ogrecook\" name=\"no findings\"/>\n" : "");
}

// A workflow command ends at its line's end, and a property at a comma or a colon.
std::string githubAnnotation(const Diagnostic& finding) {
    const auto escaped = [](std::string_view text, std::string_view special) {
        return percentEncoded(printable(text), [special](char c) { return special.find(c) == std::string_view::npos; });
    };
    const Place& place = finding.place;
    std::string properties =
        "file=" + escaped(place.file.starts_with("./") ? place.file.substr(2) : place.file, "%\n,:");
    if (place.line > 0) properties += fmt::format(",line={}", place.line);
    if (place.column > 0) properties += fmt::format(",col={},endColumn={}", place.column, place.column + finding.width);
    std::string message = messageWithHint(finding);
    for (const RelatedPlace& each : finding.related) {
        message += fmt::format("\n{}: {}", toString(each.place), each.message);
    }
    return fmt::format("::{} {},title={}::{}\n",
                       finding.severity == Severity::Note ? "notice" : toString(finding.severity), properties,
                       escaped(finding.code, "%\n,:"), escaped(message, "%\n"));
}

}  // namespace

void FindingPrinter::append(std::string& text, const Diagnostic& finding) const {
    const bool muted = console_.quiet && finding.severity != Severity::Error;
    switch (format_) {
        case CheckFormat::Json: text += arrayItem(diagnosticValue(finding)); break;
        case CheckFormat::Sarif: text += arrayItem(sarifResult(finding)); break;
        case CheckFormat::Junit: text += junitCase(finding); break;
        case CheckFormat::Github: text += muted ? "" : githubAnnotation(finding); break;
        case CheckFormat::Text:
            if (!muted) appendDiagnostic(text, finding, console_.colourOnOutput());
            break;
    }
}

void FindingPrinter::add(size_t rank, const std::vector<Diagnostic>& findings) {
    constexpr size_t kUsualBytes = 256;
    std::string part;
    part.reserve(kUsualBytes * findings.size());
    for (const Diagnostic& finding : findings) append(part, finding);
    const std::lock_guard lock(mutex_);
    parts_[rank] = std::move(part);
    count_ += findings.size();
    if (format_ != CheckFormat::Sarif) return;
    for (const Diagnostic& finding : findings) codes_.insert(finding.code);
}

void FindingPrinter::printAll(std::string_view before, std::string_view after) {
    console_.print(before);
    for (bool first = true; const auto& entry : parts_) {
        const bool opensArray = std::exchange(first, false) && before.ends_with('[');
        console_.print(std::string_view(entry.second).substr(opensArray ? 1 : 0));
    }
    console_.print(after);
}

void FindingPrinter::finish(const CheckResult& result) {
    switch (format_) {
        case CheckFormat::Json:
            return printAll(R"({"diagnostics": [)", fmt::format("],\n\"summary\": {}}}\n", trim(summaryJson(result))));
        case CheckFormat::Sarif: return printAll(sarifHead(codes_), "]}]}\n");
        case CheckFormat::Junit: return printAll(junitHead(count_, result.errors), "  </testsuite>\n</testsuites>\n");
        case CheckFormat::Github:
        case CheckFormat::Text: return printAll("", "");
    }
}

}  // namespace ogrecook
