#include "cli/check_formats.h"

#include <algorithm>
#include <map>

#include "cli/console.h"
#include "converters/check/catalogue.h"
#include "formats/base/parallel.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

// An old project may have a hundred thousand findings, so they are written a part at a time on all threads.
std::string joinFindings(const std::vector<Diagnostic>& findings, std::string_view separator,
                         const std::function<std::string(const Diagnostic&)>& write) {
    constexpr size_t kFindingsInPart = 512;
    std::vector<std::string> parts((findings.size() + kFindingsInPart - 1) / kFindingsInPart);
    parallelRanges(findings.size(), kFindingsInPart, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i)
            parts[begin / kFindingsInPart].append(i > 0 ? separator : "").append(write(findings[i]));
    });
    return join(parts, "");
}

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

std::string asJson(const CheckResult& result) {
    const auto count = [&](Severity severity) {
        return std::ranges::count(result.findings, severity, &Diagnostic::severity);
    };
    const Value summary = Value::object({{"files", result.filesChecked},
                                         {"errors", count(Severity::Error)},
                                         {"warnings", count(Severity::Warning)},
                                         {"fixable", result.fixable},
                                         {"fixed", result.fixesApplied},
                                         {"inBaseline", result.inBaseline}});
    const std::string findings = joinFindings(result.findings, ",\n", [](const Diagnostic& finding) {
        return std::string(trim(toJson(diagnosticValue(finding))));
    });
    return fmt::format("{{\"diagnostics\": [{}],\n\"summary\": {}}}\n", findings, trim(toJson(summary)));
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

std::string asSarif(const CheckResult& result) {
    std::map<std::string_view, size_t> ruleIndices;
    Value rules = Value::array();
    Value results = Value::array();
    for (const Diagnostic& finding : result.findings) {
        const auto [rule, isNew] = ruleIndices.try_emplace(finding.code, ruleIndices.size());
        if (isNew) {
            Value& described = rules.push(Value::object({{"id", finding.code}}));
            if (const check::CodeEntry* entry = check::findCode(finding.code))
                described.set("shortDescription", sarifMessage(entry->summary));
        }
        Value& item = results.push(Value::object({{"ruleId", finding.code},
                                                  {"ruleIndex", rule->second},
                                                  {"level", toString(finding.severity)},
                                                  {"message", sarifMessage(messageWithHint(finding))}}));
        item.set("locations", Value::array()).push(sarifLocation(finding.place, finding.width));
        if (finding.related.empty()) continue;
        Value& related = item.set("relatedLocations", Value::array());
        for (const RelatedPlace& each : finding.related)
            related.push(sarifLocation(each.place, 1)).set("message", sarifMessage(each.message));
    }
    Value log = Value::object({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}});
    Value& run = log.set("runs", Value::array()).push(Value::object({{"columnKind", "unicodeCodePoints"}}));
    run.set("tool", Value::object({{"driver", Value::object({{"name", "ogrecook"}, {"rules", rules}})}}));
    run.set("results", std::move(results));
    return toJson(log);
}

// An error is a failed case, and any other finding a passed one that carries its text. Services take a report
// without cases for a broken one, so a clean run has one.
std::string asJunit(const CheckResult& result) {
    std::string cases = joinFindings(result.findings, "", [](const Diagnostic& finding) {
        const std::string text = escapeMarkup(diagnosticText(finding, false));
        const std::string body = finding.severity == Severity::Error
                                     ? fmt::format("<failure type=\"{}\" message=\"{}\">{}</failure>",
                                                   escapeMarkup(finding.code), escapeMarkup(finding.message), text)
                                     : fmt::format("<system-out>{}</system-out>", text);
        return fmt::format(
            "    <testcase classname=\"{0}\" name=\"{1} at {2}:{3}\" file=\"{0}\" line=\"{2}\">{4}</testcase>\n",
            escapeMarkup(finding.place.file), escapeMarkup(finding.code), finding.place.line, finding.place.column,
            body);
    });
    if (cases.empty()) cases = "    <testcase classname=\"ogrecook\" name=\"no findings\"/>\n";
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"{0}\" failures=\"{1}\">\n"
        "  <testsuite name=\"ogrecook check\" tests=\"{0}\" failures=\"{1}\" errors=\"0\">\n{2}  "
        "</testsuite>\n</testsuites>\n",
        std::max<size_t>(result.findings.size(), 1),
        std::ranges::count(result.findings, Severity::Error, &Diagnostic::severity), cases);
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
    for (const RelatedPlace& each : finding.related)
        message += fmt::format("\n{}: {}", toString(each.place), each.message);
    return fmt::format("::{} {},title={}::{}\n",
                       finding.severity == Severity::Note ? "notice" : toString(finding.severity), properties,
                       escaped(finding.code, "%\n,:"), escaped(message, "%\n"));
}

}  // namespace

std::string formatFindings(const CheckResult& result, CheckFormat format, bool colour) {
    switch (format) {
        case CheckFormat::Json: return asJson(result);
        case CheckFormat::Sarif: return asSarif(result);
        case CheckFormat::Junit: return asJunit(result);
        case CheckFormat::Github: return joinFindings(result.findings, "", githubAnnotation);
        case CheckFormat::Text: break;
    }
    return joinFindings(result.findings, "",
                        [colour](const Diagnostic& finding) { return diagnosticText(finding, colour); });
}

}  // namespace ogrecook
