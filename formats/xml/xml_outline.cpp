#include "formats/xml/xml_outline.h"

#include <algorithm>

#include "formats/base/text.h"
#include "formats/xml/xml_reader.h"

namespace ogrecook {
namespace {

constexpr size_t kWindowSize = size_t{32} << 10;
constexpr size_t kReleaseStep = size_t{4} << 20;
constexpr size_t kNowhere = std::string_view::npos;

bool endsName(char c) { return isSpace(c) || c == '>' || c == '/'; }

std::string_view nameAt(std::string_view text, size_t at) {
    return {text.begin() + at, std::find_if(text.begin() + at, text.end(), endsName)};
}

// Comments, CDATA, declarations and instructions, inside which tags mean nothing.
bool isAside(std::string_view text, size_t at) {
    return at + 1 < text.size() && (text[at + 1] == '!' || text[at + 1] == '?');
}

size_t pastAside(std::string_view text, size_t at) {
    const std::string_view rest = text.substr(at);
    const std::string_view end = rest.starts_with("<!--") ? "-->" : rest.starts_with("<![CDATA[") ? "]]>" : ">";
    const size_t found = text.find(end, at + 2);
    return found == kNowhere ? text.size() : found + end.size();
}

// The '>' of the tag that starts here; attribute values may hold others.
size_t tagEnd(std::string_view text, size_t at) {
    for (at = text.find_first_of("\"'>", at); at != kNowhere && text[at] != '>';) {
        at = text.find(text[at], at + 1);
        if (at != kNowhere) at = text.find_first_of("\"'>", at + 1);
    }
    return at;
}

// The first aside, or end tag of this name, that starts in [from, to). Nearly all of a large file passes through
// here, so blocks are first sifted by a test simple enough to vectorise.
size_t findEndTagOrAside(std::string_view text, size_t from, size_t to, std::string_view name) {
    constexpr size_t kBlock = 128;
    const size_t lastLetter = name.size() + 1;
    const char first = name.front();
    const char last = name.back();
    for (; from < to; from += kBlock) {
        if (from + kBlock + lastLetter < text.size()) {
            const char* block = text.data() + from;
            uint8_t suspect = 0;
            for (size_t i = 0; i < kBlock; ++i) {
                suspect |= (block[i + 1] == '!') | (block[i + 1] == '?') |
                           ((block[i + 1] == '/') & (block[i + 2] == first) & (block[i + lastLetter] == last));
            }
            if (suspect == 0) continue;
        }
        for (size_t at = from; at < std::min(from + kBlock, to); ++at) {
            if (text[at] != '<') continue;
            if (isAside(text, at) || (text.substr(at).starts_with("</") && nameAt(text, at + 2) == name)) return at;
        }
    }
    return kNowhere;
}

// The next start tag of this name or, failing that, whatever aside or end of the run comes first.
size_t findChild(std::string_view text, size_t from, std::string_view child, std::string_view run) {
    for (size_t at = text.find('<', from); at != kNowhere; at = text.find('<', at + 1)) {
        if (isAside(text, at) || nameAt(text, at + 1) == child) return at;
        if (text.substr(at).starts_with("</") && nameAt(text, at + 2) == run) return at;
    }
    return text.size();
}

// The bounds of the windows of the run whose content starts at `from`, the last being its end tag; or none.
std::vector<size_t> cutRun(const Blob& source, size_t from, std::string_view run) {
    const std::string_view text = source.text();
    std::vector<size_t> cuts{from};
    size_t at = text.find('<', from);
    while (at != kNowhere && isAside(text, at)) at = text.find('<', pastAside(text, at));
    if (at == kNowhere) return {};
    const std::string_view child = nameAt(text, at + 1);

    for (size_t released = from; at < text.size();) {
        const size_t windowEnd = std::min(std::max(cuts.back() + kWindowSize, at), text.size());
        const size_t found = findEndTagOrAside(text, at, windowEnd, run);
        at = found != kNowhere ? found : findChild(text, windowEnd, child, run);
        if (at == text.size()) break;
        if (isAside(text, at)) {
            at = pastAside(text, at);
            continue;
        }
        cuts.push_back(at);
        if (text.substr(at).starts_with("</")) return cuts;
        if (at - released > kReleaseStep) {
            source.release(released, at - released);
            released = at;
        }
    }
    return {};
}

}  // namespace

std::string topElementName(ByteSpan contents) {
    constexpr size_t kLookedAt = size_t{8} << 10;
    std::string text(asText(contents).substr(0, kLookedAt));
    // What is left of markup in UTF-8 or UTF-16, with or without a byte order mark, is ASCII.
    std::erase_if(text, [](char c) { return c == 0 || (c & 0x80) != 0; });
    size_t at = text.find_first_not_of(" \t\r\n");
    while (at != kNowhere && text[at] == '<' && isAside(text, at)) at = text.find('<', pastAside(text, at));
    return at != kNowhere && text[at] == '<' ? std::string(nameAt(text, at + 1)) : "";
}

size_t firstChildLength(std::string_view text) {
    const size_t next = findChild(text, 1, nameAt(text, 1), "");
    return isAside(text, 0) || isAside(text, next) ? text.size() : next;
}

XmlOutline outlineXml(const XmlSource& source, std::span<const std::string_view> longRuns) {
    const std::string_view text = source.text.text();
    XmlOutline outline{.segments = {XmlSegment{}}};
    size_t copied = 0;
    for (size_t at = longRuns.empty() ? kNowhere : text.find('<'); at != kNowhere; at = text.find('<', at)) {
        if (isAside(text, at)) {
            at = pastAside(text, at);
            continue;
        }
        const size_t start = at;
        const std::string_view name = nameAt(text, start + 1);
        at = tagEnd(text, start);
        if (at == kNowhere) break;
        if (text[at - 1] == '/' || std::find(longRuns.begin(), longRuns.end(), name) == longRuns.end()) continue;

        std::vector<size_t> cuts = cutRun(source.text, at + 1, name);
        if (cuts.empty())
            fail("xml/syntax", source.placeAt(start),
                 fmt::format("<{}> is not closed: the file may be truncated", name));
        const std::string_view kept = text.substr(copied, at - copied);
        outline.text.append(kept).append(" ").append(kRunAttribute);
        outline.text.append("=\"").append(std::to_string(outline.runs.size())).append("\">\n");
        at = copied = cuts.back();
        const auto lines = static_cast<int>(std::count(kept.begin(), kept.end(), '\n'));
        outline.segments.push_back({outline.segments.back().firstLine + lines + 1, copied});
        outline.runs.push_back(std::move(cuts));
    }
    outline.text.append(text.substr(copied));
    return outline;
}

}  // namespace ogrecook
