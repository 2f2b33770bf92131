#include "converters/check/edits.h"

#include <algorithm>
#include <map>

#include "formats/base/text.h"
#include "formats/script/reading.h"

namespace ogrecook::check {

script::Edit removal(const script::Source& source, std::string_view words) {
    const std::string_view line = source.lineAt(words.data());
    if (trim(line) != words) return {words, ""};
    const std::string_view rest(script::endOf(line).data(), script::endOf(source.text()).data());
    return {script::between(line, rest.substr(0, rest.starts_with("\r\n") ? 2 : 1)), ""};
}

std::string_view indentStepOf(const script::Statement& block) {
    const size_t own = block.source->indentAt(block.start().text.data()).size();
    for (const script::Statement& child : block.children) {
        const std::string_view indent = block.source->indentAt(child.start().text.data());
        if (indent.size() > own) return indent.substr(own);
    }
    return "    ";
}

std::optional<std::string> successorLine(const script::Property& property, std::string_view successor) {
    const script::Words written = property.origin->words.subspan(1);
    if (written.size() != property.size() && !successor.ends_with("$*")) return std::nullopt;
    std::vector<std::string_view> words;
    for (const script::Word& word : script::successorWords(successor, written)) words.push_back(word.written());
    return join(words, " ");
}

void offerSuccessor(script::Finding& finding, const script::Property& property, const script::Lifetime& lifetime) {
    const auto line = lifetime.becomes ? successorLine(property, *lifetime.becomes) : std::nullopt;
    if (!line) return;
    const std::string_view old = script::writtenText(property.origin->words);
    if (finding.hint.empty()) finding.hint = line->empty() ? "delete the line" : fmt::format("write '{}'", *line);
    finding.fix = {line->empty() ? removal(*property.origin->source, old) : script::Edit{old, *line}};
}

Mend toMend(const script::Finding& finding) {
    Mend mend;
    for (const auto& [old, text] : finding.fix) {
        mend.push_back({static_cast<size_t>(old.data() - finding.at.source->text().data()), old.size(), text});
    }
    return mend;
}

Mended applyMends(std::string_view text, const std::vector<Mend>& mends) {
    // Insertions at one offset keep their order, and go before a replacement that starts there.
    std::multimap<std::pair<size_t, size_t>, const Replacement*> accepted;
    const auto collides = [&](const Replacement& edit) {
        const size_t end = edit.offset + edit.length;
        const auto after = accepted.lower_bound({edit.offset, 0});
        if (after != accepted.end() && (after->first.first < end || after->first.first == edit.offset)) return true;
        return after != accepted.begin() && std::prev(after)->first.second > edit.offset;
    };
    Mended mended;
    for (const Mend& mend : mends) {
        if (std::ranges::any_of(mend, collides)) continue;
        for (const Replacement& edit : mend) accepted.emplace(std::pair(edit.offset, edit.offset + edit.length), &edit);
        ++mended.applied;
    }
    size_t done = 0;
    for (const auto& [range, edit] : accepted) {
        if (range.first > done) mended.text.append(text.substr(done, range.first - done));
        mended.text.append(edit->text);
        done = std::max(done, range.second);
    }
    mended.text.append(text.substr(done));
    return mended;
}

}  // namespace ogrecook::check
