#include "cli/console.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>

#include "cli/diagnostic_text.h"
#include "formats/base/job.h"
#include "formats/base/os.h"

namespace ogrecook {
namespace {

constexpr std::string_view kClearLine = "\r\x1B[K";

std::string_view environmentValue(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool understandsEscapes(os::Stream stream) { return os::isTerminal(stream) && environmentValue("TERM") != "dumb"; }

bool wantsColour(os::Stream stream) { return understandsEscapes(stream) && environmentValue("NO_COLOR").empty(); }

}  // namespace

Console::Console()
    : colourOnOutput_(wantsColour(os::Stream::Output)),
      colourOnError_(wantsColour(os::Stream::Error)),
      barAllowed_(understandsEscapes(os::Stream::Error)),
      nextBar_(std::chrono::steady_clock::now() + std::chrono::seconds(1)) {
    static std::array<char, size_t{64} << 10> buffer;
    if (!os::isTerminal(os::Stream::Output)) std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size());
}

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
            if (!quiet || diagnostic.severity == Severity::Error) appendDiagnostic(text, diagnostic, colourOnError_);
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
