#include "cli/console.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "formats/base/job.h"
#include "formats/base/os.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

constexpr std::string_view kClearLine = "\r\x1B[K";

std::string_view environmentValue(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool understandsEscapes(os::Stream stream) { return os::isTerminal(stream) && environmentValue("TERM") != "dumb"; }

bool wantsColour(os::Stream stream) { return understandsEscapes(stream) && environmentValue("NO_COLOR").empty(); }

// Names come from users' files: a line break or an escape in one must not pass for our own output.
std::string onOneLine(std::string_view text) {
    std::string line = printable(text);
    std::replace(line.begin(), line.end(), '\n', ' ');
    return line;
}

// Blanks as wide as the text before a column, which counts characters.
std::string paddingBefore(std::string_view line, uint32_t column) {
    std::string padding;
    while (!line.empty() && padding.size() + 1 < column) {
        padding += line[0] == '\t' ? '\t' : ' ';
        line.remove_prefix(std::max<size_t>(utf8SequenceLength(line), 1));
    }
    return padding;
}

Value placeValue(const Place& place) {
    Value value = Value::object({{"file", place.file}, {"line", place.line}, {"column", place.column}});
    if (place.offset) value.set("offset", *place.offset);
    return value;
}

}  // namespace

std::string diagnosticText(const Diagnostic& diagnostic, bool colour) {
    const auto paint = [colour](std::string_view style, std::string_view text) {
        return colour ? fmt::format("\x1B[{}m{}\x1B[0m", style, text) : std::string(text);
    };
    const std::string_view style = diagnostic.severity == Severity::Error     ? "1;31"
                                   : diagnostic.severity == Severity::Warning ? "1;33"
                                                                              : "1;36";
    const std::string place = onOneLine(toString(diagnostic.place));
    std::string text = fmt::format("{}: {}: {} {}\n", paint("1", place.empty() ? "ogrecook" : place),
                                   paint(style, toString(diagnostic.severity)), onOneLine(diagnostic.message),
                                   paint("2", "[" + diagnostic.code + "]"));
    if (!diagnostic.sourceLine.empty()) {
        const std::string line = onOneLine(diagnostic.sourceLine);
        const std::string caret = "^" + std::string(std::clamp<size_t>(diagnostic.width, 1, line.size()) - 1, '~');
        text += fmt::format("{:>5} | {}\n      | {}{}\n", diagnostic.place.line, line,
                            paddingBefore(line, diagnostic.place.column), paint(style, caret));
    }
    for (const RelatedPlace& related : diagnostic.related) {
        text += fmt::format("  {}: {}\n", onOneLine(toString(related.place)), onOneLine(related.message));
    }
    if (!diagnostic.hint.empty()) text += fmt::format("  {}: {}\n", paint("1;32", "hint"), onOneLine(diagnostic.hint));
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

Console::Console()
    : colourOnOutput_(wantsColour(os::Stream::Output)),
      colourOnError_(wantsColour(os::Stream::Error)),
      barAllowed_(understandsEscapes(os::Stream::Error)),
      nextBar_(std::chrono::steady_clock::now() + std::chrono::seconds(1)) {}

void Console::write(std::FILE* stream, std::string_view text) {
    const std::lock_guard lock(mutex_);
    if (barShown_) std::fwrite(kClearLine.data(), 1, kClearLine.size(), stderr);
    barShown_ = false;
    if (stream == stderr) std::fflush(stdout);
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stream);
}

void Console::print(std::string_view text) { write(stdout, text); }

void Console::printError(std::string_view text) { write(stderr, text); }

void Console::status(std::string_view line) {
    if (!quiet && !json) print(onOneLine(line) + '\n');
}

void Console::progress(size_t done, size_t total, std::string_view label) {
    if (!barAllowed_ || quiet || total == 0) return;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now < nextBar_) return;
    nextBar_ = now + std::chrono::milliseconds(50);
    constexpr size_t kBarWidth = 24;
    constexpr size_t kLongestLabel = 36;
    fmt::print(stderr, "{}[{:<{}}] {}/{} {}", kClearLine, std::string(kBarWidth * std::min(done, total) / total, '#'),
               kBarWidth, done, total, onOneLine(label.substr(0, kLongestLabel)));
    barShown_ = true;
}

Fault Console::finish(const Diagnostics& diagnostics, const Value& result) {
    if (json) {
        Value document = Value::object();
        Value& list = document.set("diagnostics", Value::array());
        for (const Diagnostic& diagnostic : diagnostics.items()) list.push(diagnosticValue(diagnostic));
        for (const auto& [key, value] : result.members()) document.set(key, value);
        print(toJson(document));
    } else {
        std::string text;
        for (const Diagnostic& diagnostic : diagnostics.items()) {
            if (!quiet || diagnostic.severity == Severity::Error) text += diagnosticText(diagnostic, colourOnError_);
        }
        printError(text);
    }
    return diagnostics.fault();
}

int Console::exitStatusOf(const std::function<Fault()>& command) {
    Fault fault = Fault::None;
    Job job;
    if (!job.run("", [&] { fault = command(); })) fault = finish(job.diagnostics);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        printError(
            diagnosticText({.code = "file/unwritable", .message = "cannot write to standard output"}, colourOnError_));
        fault = Fault::Environment;
    }
    return static_cast<int>(fault);
}

}  // namespace ogrecook
