#include "converters/import/clips.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "converters/import/names.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

std::optional<ClipRange> toClipRange(std::string_view name, std::string_view first, std::string_view last) {
    const auto firstFrame = parseNumber<float>(trim(first));
    const auto lastFrame = parseNumber<float>(trim(last));
    if (trim(name).empty() || !firstFrame || !lastFrame) return std::nullopt;
    if (!(*firstFrame >= 0 && *firstFrame <= *lastFrame && std::isfinite(*lastFrame))) return std::nullopt;
    return ClipRange{readableName(name), *firstFrame, *lastFrame};
}

// A spreadsheet saves with tabs or semicolons too, in quotes, and with empty cells at the end.
std::vector<std::string_view> cellsOf(std::string_view line) {
    const size_t firstSeparator = line.find_first_of(",;");
    std::vector<std::string_view> cells =
        split(line, firstSeparator == std::string_view::npos ? '\t' : line[firstSeparator]);
    for (std::string_view& cell : cells) {
        cell = trim(cell);
        if (cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"')) cell = cell.substr(1, cell.size() - 2);
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

}  // namespace

ClipRange parseClipOption(std::string_view text) {
    const size_t equals = text.rfind('=');
    if (equals != std::string_view::npos) {
        const auto frames = split(text.substr(equals + 1), '-');
        if (frames.size() == 2) {
            if (const auto range = toClipRange(text.substr(0, equals), frames[0], frames[1])) return *range;
        }
    }
    failUsage(fmt::format("'{}' is not NAME=FIRST-LAST, with FIRST no later than LAST", text), "for example Walk=1-30");
}

std::vector<ClipRange> parseSplitFile(std::string_view text, const std::string& file) {
    std::vector<ClipRange> ranges;
    uint32_t lineNumber = 0;
    const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    for (const std::string_view line : split(withoutByteOrderMark(text), lineEnd)) {
        ++lineNumber;
        const std::vector<std::string_view> fields = cellsOf(trim(line));
        if (fields.empty() || trim(line).starts_with("//")) continue;
        const auto range = fields.size() == 3 ? toClipRange(fields[2], fields[0], fields[1]) : std::nullopt;
        if (!range) {
            fail("import/split-file", {file, lineNumber},
                 fmt::format("'{}' is not FIRST,LAST,NAME, with FIRST no later than LAST", printable(trim(line))),
                 "write lines such as 1,30,Walk, and save them as UTF-8");
        }
        ranges.push_back(*range);
    }
    if (ranges.empty()) fail("import/split-file", {file}, "the split file names no clip");
    return ranges;
}

std::vector<Clip> chooseClips(const Rig& rig, const std::vector<ClipRange>& ranges, double framesPerSecond,
                              Diagnostics& diagnostics) {
    std::vector<Clip> clips;
    if (ranges.empty()) {
        for (size_t take = 0; take < rig.takes.size(); ++take) {
            clips.push_back({rig.takes[take].name, take, 0, rig.takes[take].length});
        }
        return clips;
    }
    if (rig.takes.empty()) {
        diagnostics.warning("import/clip", {rig.file}, "clips are asked for, but the model has no animation");
        return clips;
    }
    if (rig.takes.size() > 1) {
        fail("import/clip", {rig.file},
             fmt::format("clips are cut from a single timeline, but the model has {} animations", rig.takes.size()));
    }
    std::set<std::string> names;
    const double lastFrame = std::ceil(static_cast<float>(rig.takes[0].length * framesPerSecond));
    for (const ClipRange& range : ranges) {
        if (!names.insert(range.name).second) failUsage(fmt::format("two clips are named '{}'", range.name));
        if (range.lastFrame > lastFrame) {
            const std::string message = fmt::format("clip '{}' runs from frame {} to {}, but the animation ends at {}",
                                                    range.name, range.firstFrame, range.lastFrame, lastFrame);
            if (range.firstFrame > lastFrame) fail("import/clip", {rig.file}, message);
            diagnostics.warning("import/clip", {rig.file}, message + "; its last pose is held");
        }
        clips.push_back({range.name, 0, range.firstFrame / framesPerSecond, range.lastFrame / framesPerSecond});
    }
    return clips;
}

std::vector<double> keyTimesIn(const Clip& clip, std::vector<double> sourceTimes) {
    // Times that differ by a float's rounding are one.
    const auto isLater = [](double time, double than) { return time - than > 3e-7 * std::abs(time); };
    std::ranges::sort(sourceTimes);
    std::vector<double> times{0};
    double last = clip.start;
    for (const double time : sourceTimes) {
        if (!isLater(time, last) || !isLater(clip.end, time)) continue;
        times.push_back(time - clip.start);
        last = time;
    }
    if (clip.end > clip.start) times.push_back(clip.end - clip.start);
    return times;
}

}  // namespace ogrecook
