// The children of a run nearly all have the same markup, and differ only in the numbers between the quotes. So
// tinyxml2 parses each kind of child once, and a later child that repeats it byte for byte, plain values aside, gets
// the same tree with its own values put in. That is four times faster than parsing them all.

#include "formats/xml/xml_windows.h"

#include <algorithm>
#include <array>

#include "formats/base/text.h"
#include "formats/xml/xml_outline.h"

namespace ogrecook {
namespace {

// Characters that end a value, or that the parser would not pass on as they are.
constexpr std::array<bool, 256> kEndsPlainValue = [] {
    std::array<bool, 256> ends{};
    for (const char c : {'"', '\'', '&', '<', '\n', '\r', '\0'}) ends[static_cast<uint8_t>(c)] = true;
    return ends;
}();

size_t plainValueEnd(std::string_view text, size_t at) {
    while (at < text.size() && !kEndsPlainValue[static_cast<uint8_t>(text[at])]) ++at;
    return at;
}

struct ChildPattern {
    XmlTree tree;
    std::vector<std::string> markup;  // what stands before, between and after the values, quotes included

    // Whether the text that the tree was parsed from can serve as a pattern.
    bool learn(std::string_view text) {
        constexpr size_t kLongestPattern = size_t{16} << 10;
        if (text.size() > kLongestPattern || text.find("<!") != std::string_view::npos ||
            text.find("<?") != std::string_view::npos || !text.ends_with('>')) {
            return false;
        }
        size_t start = 0;
        for (size_t quote = text.find_first_of("\"'"); quote != std::string_view::npos;) {
            markup.emplace_back(text.substr(start, quote + 1 - start));
            start = plainValueEnd(text, quote + 1);
            if (start == text.size() || text[start] != text[quote]) return false;
            quote = text.find_first_of("\"'", start + 1);
        }
        markup.emplace_back(text.substr(start));
        return markup.size() == tree.attributes.size() + 1;
    }

    // If the text starts with this pattern, takes its values and returns its length; else 0.
    size_t match(std::string_view text) {
        size_t at = 0;
        for (size_t i = 0;; ++i) {
            if (!text.substr(at).starts_with(markup[i])) return 0;
            at += markup[i].size();
            if (i == tree.attributes.size()) return at;
            const size_t end = plainValueEnd(text, at);
            tree.attributes[i].value = {text.data() + at, end - at};
            at = end;
        }
    }
};

class PatternCache {
public:
    // Parses or matches what starts the text, and returns its length. Its elements are then at first().
    size_t take(std::string_view text, const XmlOrigin& origin) {
        for (size_t i = 0; i < patterns_.size(); ++i) {
            const size_t length = patterns_[i].match(text);
            if (length == 0) continue;
            if (i > 0) std::swap(patterns_[0], patterns_[i]);
            first_ = patterns_[0].tree.first();
            return length;
        }
        const std::string_view child = trim(text.substr(0, firstChildLength(text)));
        ChildPattern pattern{parseXmlTree(child, origin)};
        first_ = pattern.tree.first();
        if (pattern.learn(child)) {
            if (patterns_.size() == kMostPatterns) patterns_.pop_back();
            patterns_.insert(patterns_.begin(), std::move(pattern));
        } else {
            unrepeatable_ = std::move(pattern.tree);
        }
        return child.size();
    }

    const XmlNode* first() const { return first_; }

private:
    static constexpr size_t kMostPatterns = 12;

    std::vector<ChildPattern> patterns_;  // the latest first
    XmlTree unrepeatable_;
    const XmlNode* first_ = nullptr;
};

}  // namespace

XmlWindows::XmlWindows(XmlElement run) : run_(run) {
    if (!run) return;
    const std::vector<std::vector<size_t>>& runs = run.origin_->source.runs;
    const size_t index = parseNumber<uint32_t>(run.text(kRunAttribute, "")).value_or(runs.size());
    if (index < runs.size()) cuts_ = &runs[index];
}

size_t XmlWindows::count() const {
    if (cuts_ != nullptr) return cuts_->size() - 1;
    return run_ ? 1 : 0;
}

void XmlWindows::forEachChild(size_t window, const std::function<void(XmlElement)>& read) const {
    if (cuts_ == nullptr) {
        for (const XmlElement child : run_) read(child);
        return;
    }
    thread_local PatternCache threadsPatterns;
    PatternCache& patterns = threadsPatterns;
    const XmlSource& source = run_.origin_->source;
    const std::string_view text = source.text.text().substr(0, (*cuts_)[window + 1]);
    XmlSegment segment{1, (*cuts_)[window]};
    const XmlOrigin origin{source, {&segment, 1}};
    for (size_t& at = segment.sourceOffset;;) {
        while (at < text.size() && isSpace(text[at])) ++at;
        if (at == text.size()) break;
        if (text[at] != '<')
            fail("xml/syntax", source.placeAt(at), fmt::format("there is stray text in <{}>", run_.name()));
        const size_t length = patterns.take(text.substr(at), origin);
        for (XmlElement child(patterns.first(), &origin); child; ++child) read(child);
        at += length;
    }

    constexpr size_t kWindowsReleasedAtOnce = 64;
    if (window > 0 && window % kWindowsReleasedAtOnce == 0) {
        const size_t done = (*cuts_)[window - kWindowsReleasedAtOnce];
        source.text.release(done, (*cuts_)[window] - done);
    }
}

}  // namespace ogrecook
