// Writes a right line for every form of every keyword in the grammar, then plants a mistake in it.

#include <algorithm>
#include <random>

#include "converters/check/block_rules.h"
#include "formats/base/text.h"
#include "testing/support.h"

namespace ogrecook::check {
namespace {

using script::BlockRule;
using script::Slot;

struct NoSurroundings : script::Surroundings {
    const script::Script* import(std::string_view /*file*/) override { return nullptr; }
    const script::Object* findParent(const script::Object& /*child*/, std::string_view /*name*/) override {
        return nullptr;
    }
};

// A place for a line: the headers around it, and a version that has them all.
struct Site {
    const BlockRule* rule;
    std::vector<std::string> headers;
    std::string extension;
    EngineVersion version;

    uint32_t line() const { return static_cast<uint32_t>(headers.size() * 2 + 1); }
    std::string textWith(std::string_view content) const {
        std::string text;
        for (const std::string& header : headers) text += header + "\n{\n";
        text += fmt::format("{}\n", content);
        for (size_t i = 0; i < headers.size(); ++i) text += "}\n";
        return text;
    }
};

EngineVersion narrowed(EngineVersion version, const script::Lifetime& lifetime) {
    return version < lifetime.removed ? version : std::max(lifetime.since, EngineVersion{0, 9, 0});
}

void collectSites(const Site& outer, std::vector<Site>& sites) {
    for (const script::Opening& opening : outer.rule->openings) {
        const BlockRule& rule = *opening.block;
        const bool repeats = std::ranges::any_of(sites, [&](const Site& site) { return site.rule == &rule; });
        if (repeats) continue;
        Site site{&rule, outer.headers, outer.extension, narrowed(outer.version, opening.lifetime)};
        if (site.extension.empty()) site.extension = rule.id.starts_with("overlay") ? ".overlay" : ".os";
        const std::string header =
            fmt::format("{}{}", opening.keyword, rule.naming == script::Naming::Required ? " Name" : "");
        site.headers.push_back(header + (rule.typed             ? fmt::format(" {}", rule.variants[0]->id)
                                         : rule.id == "program" ? " glsl"
                                                                : ""));
        sites.push_back(site);
        for (const BlockRule* variant : rule.variants) {
            sites.push_back({variant, site.headers, site.extension, narrowed(site.version, variant->lifetime)});
            sites.back().headers.back() = fmt::format("{} {}{}", header, variant->id, variant->header ? " custom" : "");
        }
        collectSites(site, sites);
    }
}

std::vector<Site> allSites() {
    const script::Grammar& grammar = script::Grammar::builtIn();
    std::vector<Site> sites{{grammar.findBlock("early_material"), {"Name"}, ".material", {0, 9, 0}},
                            {grammar.findBlock("early_layer"), {"Name", ""}, ".material", {0, 9, 0}}};
    collectSites({&grammar.root()}, sites);
    return sites;
}

std::string sampleOf(const Slot& slot, std::mt19937& random) {
    switch (slot.kind) {
        case Slot::Kind::Choice: {
            const auto choices = split(slot.text, '|');
            return std::string(choices[random() % choices.size()]);
        }
        case Slot::Kind::Real: return "0.5";
        case Slot::Kind::Unsigned: return "1";
        case Slot::Kind::ConstantType: return "float";
        case Slot::Kind::ArraySize: return "[1]";
        case Slot::Kind::CodeRange: return "32-126";
        case Slot::Kind::Character: return "u65";
        default: return "BaseWhite";
    }
}

// A random walk through the pattern that stops as soon as it may.
std::vector<std::pair<const Slot*, std::string>> sampleOf(const script::Pattern& pattern, EngineVersion version,
                                                          std::mt19937& random) {
    std::vector<std::pair<const Slot*, std::string>> values;
    for (std::vector<uint16_t> next = pattern.first; values.empty() || !values.back().first->mayEnd;) {
        std::erase_if(next, [&](uint16_t index) {
            return pattern.slots[index].lifetime && !pattern.slots[index].lifetime->worksIn(version);
        });
        const Slot& slot = pattern.slots[next.at(random() % next.size())];
        values.emplace_back(&slot, sampleOf(slot, random));
        next = slot.next;
    }
    return values;
}

struct Sample {
    Site site;
    std::string keyword;
    std::vector<std::pair<const Slot*, std::string>> values;

    std::string line() const {
        std::string text = keyword;
        for (const auto& value : values) text += ' ' + value.second;
        return text;
    }
};

std::vector<Sample> allSamples(std::mt19937& random) {
    std::vector<Sample> samples;
    for (const Site& site : allSites()) {
        for (const std::string_view keyword : site.rule->keywords()) {
            for (const script::Form* form : site.rule->findKeyword(keyword)->forms) {
                Sample sample{site, std::string(keyword)};
                sample.site.version = narrowed(site.version, form->lifetime);
                if (!form->lifetime.worksIn(sample.site.version)) continue;  // it came after its block had gone
                sample.values = sampleOf(form->pattern, sample.site.version, random);
                samples.push_back(std::move(sample));
            }
        }
    }
    return samples;
}

// The codes of the findings on the sample's line, but for those that a lone right line may well have.
std::string codesOnLine(const Sample& sample) {
    const script::Source source("planted" + sample.site.extension, Blob::from(sample.site.textWith(sample.line())));
    script::Script script = script::readScript(source, script::Grammar::builtIn(), sample.site.version);
    NoSurroundings surroundings;
    script::linkScript(script, sample.site.version, surroundings);
    std::vector<std::string_view> codes;
    for (const Finding& finding : checkScript(script, script::Grammar::builtIn(), sample.site.version).findings) {
        const bool expected = finding.code == "version/deprecated" || finding.code.starts_with("ref/");
        if (!expected && finding.at.place().line == sample.site.line()) codes.push_back(finding.code);
    }
    return join(codes, " ");
}

// Spoils a value if one can be spoilt, and otherwise takes them all away.
Sample withBadValue(Sample sample, std::mt19937& random) {
    std::vector<std::string*> typed;
    for (auto& [slot, text] : sample.values) {
        if (slot->kind != Slot::Kind::AnyWord && slot->kind != Slot::Kind::Reference) typed.push_back(&text);
    }
    // Where a list of names may stand too, any word in the middle is one of them.
    if (sample.keyword == "anim_texture") typed.erase(typed.begin(), typed.end() - 1);
    if (typed.empty()) sample.values.clear();
    if (!typed.empty()) *typed[random() % typed.size()] = "oops";
    return sample;
}

TEST_CASE("a mistake planted in each keyword is found on its line") {
    std::mt19937 random(20030119);
    const std::vector<Sample> samples = allSamples(random);
    for (const BlockRule* rule : script::Grammar::builtIn().blocks()) {
        for (const std::string_view keyword : rule->keywords()) {
            INFO(fmt::format("{} {}", rule->id, keyword));
            CHECK(std::ranges::any_of(
                samples, [&](const Sample& each) { return each.site.rule == rule && each.keyword == keyword; }));
        }
    }
    for (const Sample& sample : samples) {
        INFO(sample.site.textWith(sample.line()));
        CHECK(codesOnLine(sample).empty());

        const Sample badValue = withBadValue(sample, random);
        INFO(badValue.line());
        // A bad word at the end of what may be a list of textures reads as one more of them.
        const bool lacksValues = badValue.values.empty() || sample.keyword == "anim_texture" ||
                                 (sample.keyword == "cubic_texture" && sample.values.size() == 2);
        const std::string expected = lacksValues ? "script/too-few-values" : "script/bad-value";
        CHECK(codesOnLine(badValue) == expected);

        Sample misspelt = sample;
        misspelt.keyword.insert(random() % misspelt.keyword.size(), "z");
        CHECK(codesOnLine(misspelt) == "script/unknown-keyword");
    }
    MESSAGE(fmt::format("{} forms, two mistakes in each", samples.size()));
}

TEST_CASE("a misspelt block keyword or type is found on its line") {
    for (Site site : allSites()) {
        if (site.rule->implied || site.rule->id == "entity") continue;
        const bool isVariant = !site.rule->uses.empty() && site.rule->uses[0]->typed;
        const std::string header = site.headers.back();
        site.headers.pop_back();
        std::string misspelt = header;
        misspelt.insert(isVariant ? header.find(site.rule->id) + 1 : 1, "z");
        INFO(misspelt);
        CHECK(testing::contains(codesOnLine({site, misspelt + "\n{\n}"}),
                                isVariant ? "script/unknown-type" : "script/unknown-block"));
    }
}

TEST_CASE("OGRE 14 takes a right line of each keyword that the grammar gives it") {
    SKIP_WITHOUT_CORPUS();
    std::mt19937 random(1);
    const testing::TempFolder folder;
    size_t written = 0;
    for (Sample& sample : allSamples(random)) {
        // The judge has no plugins, and the files hold nothing to refer to.
        const std::string text = sample.site.textWith(sample.line());
        const bool refers = std::ranges::any_of(sample.values, [](const auto& value) {
            return value.first->kind == Slot::Kind::Reference && value.first->text != "material";
        });
        const bool needsMore = testing::contains(text, "rtshader_system") || testing::contains(text, "_program") ||
                               testing::contains(text, "render_custom") || sample.site.rule->extension;
        if (sample.site.version != EngineVersion() || refers || needsMore) continue;
        if (sample.site.rule->id == "TextArea") sample.site.headers.erase(sample.site.headers.begin());  // no container
        const std::string name = fmt::format("N{}", written++);
        for (std::string& header : sample.site.headers) {
            if (const size_t at = header.find("Name"); at != std::string::npos) {
                header.replace(at, 4, name + header.substr(0, at - 1));
            }
        }
        folder.write(name + ".material", sample.site.textWith(sample.line()));
    }
    const auto judged = testing::runProgram({testing::corpusPath("../judge/ogre-judge"), "scripts", folder.path()});
    CHECK(written > 400);
    for (const std::string_view line : split(judged.out, '\n')) {
        INFO(line);
        CHECK_FALSE(testing::contains(line, ": error: "));
    }
    CHECK(judged.status == 0);
}

}  // namespace
}  // namespace ogrecook::check
