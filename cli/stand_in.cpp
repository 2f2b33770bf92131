#include "cli/stand_in.h"

#include <algorithm>

#include "cli/console.h"
#include "cli/diagnostic_text.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

constexpr std::array<StandIn::Flag, 8> kCommonStandInFlags{{
    {"-d3d", "", "Store colours as ARGB"},
    {"-gl", "", "Store colours as ABGR"},
    {"-byte", "", "Store colours as four normalised bytes"},
    {"-E", "ORDER", "The byte order: big, little or native"},
    {"-log", "FILE", "Write the messages to this file too"},
    {"-q", "", "Print problems only"},
    {"-v", "", "Print the version"},
    {"-h", "", "Print this help"},
}};

// Exporters search this text for the tool's name and for each flag, to learn what they may pass.
std::string standInHelp(const StandIn& tool) {
    std::string text = fmt::format("Usage: {} [options] SOURCE [DESTINATION]\n\n{}\nThis is ogrecook, standing in.\n\n",
                                   tool.name, tool.summary);
    for (const StandIn::Flag& flag : tool.flags) {
        text += fmt::format("  {:<14} {}\n", fmt::format("{} {}", flag.name, flag.valueName), flag.help);
    }
    return text;
}

StandInCall parseStandInCall(const StandIn& tool, std::span<const char* const> words) {
    StandInCall call;
    for (size_t index = 0; index < words.size(); ++index) {
        const std::string word = std::string_view(words[index]) == "--help" ? "-h" : words[index];
        if (!word.starts_with('-')) {
            if (!call.destination.empty()) failUsage(fmt::format("{} is one file too many", word));
            (call.source.empty() ? call.source : call.destination) = word;
            continue;
        }
        const auto flag = std::ranges::find(tool.flags, word, &StandIn::Flag::name);
        if (flag == tool.flags.end()) failUsage(fmt::format("{} is no option of {}", word, tool.name), "-h lists them");
        if (!flag->valueName.empty() && ++index == words.size()) failUsage(fmt::format("{} needs a value", word));
        call.flags[word] = flag->valueName.empty() ? "" : words[index];
    }
    return call;
}

ConvertOptions commonStandInOptions(const StandInCall& call) {
    // Asking for binary lets the destination have any extension; one that ends in .xml is XML all the same.
    ConvertOptions options{.to = OutputKind::Binary};
    call.read("-E", [&](std::string_view order) {
        if (order != "big" && order != "little" && order != "native") failUsage("expected big, little or native");
        options.order = order == "big" ? ByteOrder::Big : ByteOrder::Little;
    });
    if (call.has("-d3d")) options.condition.colourType = ElementType::ColourArgb;
    if (call.has("-gl")) options.condition.colourType = ElementType::ColourAbgr;
    if (call.has("-byte")) options.condition.colourType = ElementType::UByte4Norm;
    return options;
}

void writeStandInLog(const std::string& path, std::string_view outcome, Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& each : diagnostics.items()) appendDiagnostic(text, each, false);
    text.append(outcome).push_back('\n');
    Job job;
    job.run(path, [&] { job.outputs.write(path, asBytes(text)); });
    // The conversion stands without its log.
    for (Diagnostic each : job.diagnostics.items()) {
        each.severity = Severity::Warning;
        diagnostics.add(std::move(each));
    }
}

Fault standInFor(const StandIn& tool, std::span<const char* const> words, Console& console) {
    StandInCall call = parseStandInCall(tool, words);
    if (call.has("-v")) {
        // The shape is OGRE's, for exporters' patterns. The number is that of the tools whose flags are taken.
        console.print(fmt::format("{} ogrecook (14.5.0) stand-in\n", tool.name));
        return Fault::None;
    }
    if (call.has("-h") || call.source.empty()) {
        console.print(standInHelp(tool));
        return call.has("-h") ? Fault::None : Fault::Usage;
    }
    console.quiet = call.has("-q");
    ConvertOptions options = commonStandInOptions(call);
    tool.translate(call, options);
    const std::string log = call.value<std::string>("-log", "");
    if (!log.empty() &&
        (absolutePath(log) == absolutePath(call.source) || absolutePath(log) == absolutePath(call.destination))) {
        failUsage(fmt::format("the log would replace {}", log));
    }

    Job job;
    const bool succeeded = job.run(call.source, [&] { runConvert(job, call.source, call.destination, options); });
    const std::string outcome =
        fmt::format("{} -> {}", call.source, succeeded ? join(job.outputs.published(), ", ") : "nothing");
    if (succeeded) console.status(outcome);
    if (!log.empty()) writeStandInLog(log, outcome, job.diagnostics);
    return console.finish(job.diagnostics);
}

}  // namespace

void StandInCall::read(std::string_view flag, const std::function<void(std::string_view)>& take) const {
    const auto found = flags.find(flag);
    if (found == flags.end()) return;
    try {
        take(found->second);
    } catch (const Error& error) {
        failUsage(fmt::format("{} {}: {}", flag, found->second, error.diagnostic().message));
    }
}

std::optional<int> runStandIn(int argumentCount, const char* const* arguments) {
    if (argumentCount == 0) return std::nullopt;
    for (StandIn tool : {xmlConverterStandIn(), meshUpgraderStandIn()}) {
        if (!startsWithIgnoringCase(fileNameOf(arguments[0]), tool.name)) continue;
        tool.flags.insert(tool.flags.end(), kCommonStandInFlags.begin(), kCommonStandInFlags.end());
        Console console;
        return console.exitStatusOf([&] {
            return standInFor(tool, {arguments + 1, arguments + argumentCount}, console);
        });
    }
    return std::nullopt;
}

}  // namespace ogrecook
