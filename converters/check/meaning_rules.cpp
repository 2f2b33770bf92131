#include "converters/check/meaning_rules.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "converters/check/texture_rules.h"
#include "formats/base/text.h"

namespace ogrecook::check {
namespace {

using script::Object;
using script::Property;
using script::Word;

constexpr EngineVersion kAssemblerDeprecated{13, 0, 0};

// Null unless the line starts with a well-formed number, since a bad one has its own finding.
const Property* numericLine(const Object& block, std::string_view keyword) {
    const Property* line = block.find(keyword);
    return line && parseNumber<double>(line->word()) ? line : nullptr;
}

void checkOrder(const Object& block, std::string_view lowKeyword, std::string_view highKeyword,
                const Context& context) {
    const Property* low = numericLine(block, lowKeyword);
    const Property* high = low ? numericLine(block, highKeyword) : nullptr;
    if (!high || low->real() <= high->real()) return;
    if (highKeyword == "point_size_max" && high->real() == 0) return;  // which stands for the device's largest
    Finding& finding =
        context.add(Severity::Warning, "script/minimum-above-maximum", low->origin->start(),
                    fmt::format("{} {} is above {} {}", lowKeyword, low->word(), highKeyword, high->word()));
    finding.related = high->origin->start();
    finding.relatedMessage = "the maximum is set here";
}

// The middle of a range that is given as KEYWORD, or as KEYWORD_min and KEYWORD_max.
float meanOf(const Object& emitter, std::string_view keyword, float initial) {
    float low = initial;
    float high = initial;
    for (const Property& line : emitter.properties) {
        if (!line.keyword.starts_with(keyword)) continue;
        if (!line.keyword.ends_with("_max")) low = line.real();
        if (!line.keyword.ends_with("_min")) high = line.real();
    }
    return (low + high) / 2;
}

// How many particles of one emitter are alive at once, on average or, for a burst, at its end.
float populationOf(const Object& emitter) {
    constexpr float kDefaultRate = 10;
    constexpr float kDefaultLife = 5;
    const float rate = meanOf(emitter, "emission_rate", kDefaultRate);
    const float life = meanOf(emitter, "time_to_live", kDefaultLife);
    const float duration = meanOf(emitter, "duration", 0);
    const float pause = meanOf(emitter, "repeat_delay", 0);
    if (duration < 0) return rate;  // all at once
    if (duration == 0) return rate * life;
    return rate * std::max(std::min(duration, life), pause > 0 ? life * duration / (duration + pause) : 0);
}

void checkParticleSystem(const Object& system, const Context& context) {
    std::vector<std::string_view> names;
    float population = 0;
    for (const Object& emitter : system.children) {
        if (emitter.keyword != "emitter") continue;
        const Property* name = emitter.find("name");
        if (name) names.push_back(name->word());
        // A named emitter may be one that others emit, whose number cannot be told.
        if (!name && !emitter.find("emit_emitter")) population += populationOf(emitter);
    }
    if (system.incomplete || context.abstract) return;
    std::ranges::sort(names);
    for (const Object& emitter : system.children) {
        const Property* emitted = emitter.find("emit_emitter");
        if (!emitted || emitted->size() == 0 || std::ranges::binary_search(names, emitted->word())) continue;
        context.add(Severity::Error, "ref/emitter", emitted->origin->spanOf(emitted->values[0]),
                    fmt::format("this system has no emitter named '{}'", emitted->word()),
                    didYouMean(emitted->word(), names));
    }
    constexpr float kDefaultQuota = 10;
    const Property* line = system.find("quota");
    if (line && !numericLine(system, "quota")) return;
    const float quota = line ? line->real() : kDefaultQuota;
    if (std::floor(population) <= quota || quota < 0) return;
    context.add(Severity::Warning, "script/quota-overrun", line ? line->origin->start() : system.nameSpan(),
                fmt::format("the emitters keep about {:.0f} particles alive, but the quota is {}{}", population, quota,
                            line ? "" : " by default"),
                "emission will come in bursts: raise the quota, or lower emission_rate or time_to_live");
}

void checkParameterCounts(const Object& block, const Context& context) {
    for (const Property& line : block.properties) {
        if ((line.keyword != "param_named" && line.keyword != "param_indexed") || line.size() < 3) continue;
        const size_t wanted = script::constantSize(line.word(1));
        const size_t given = line.size() - 2;
        if (wanted == 0 || given == wanted) continue;
        const bool refused = line.word(1) == "matrix4x4" && given < wanted;
        context.add(refused ? Severity::Error : Severity::Warning, "script/parameter-count",
                    line.origin->spanOf(line.values[1]),
                    fmt::format("{} holds {}, and {} given", line.word(1), counted(wanted, "value"),
                                counted(given, "is", "are")),
                    refused          ? ""
                    : given < wanted ? "the engine fills up with zeros"
                                     : "the engine drops the rest");
    }
}

void requireSource(const Object& block, const Context& context) {
    if (context.abstract || block.incomplete || block.name.empty() || block.find("source")) return;
    const bool misspelt = std::ranges::any_of(
        block.properties, [&](const Property& line) { return !block.rule->findKeyword(line.keyword); });
    if (misspelt) return;
    context.add(Severity::Error, "script/missing-source", block.nameSpan(),
                fmt::format("{} '{}' has no 'source'", block.keyword, block.name));
}

void checkProgram(const Object& program, const Context& context) {
    if (program.values.empty()) return;
    if (program.type() != "unified") requireSource(program, context);
    if (program.type() != "asm") return;
    const Word& language = program.values.front();
    Finding* finding = context.judgeLifetime(
        {.deprecatedText = "13", .deprecated = kAssemblerDeprecated, .advice = "write the syntax code in its place"},
        program.origin->spanOf(language), "'asm'");
    const Property* syntax = program.find("syntax");
    if (finding && syntax && syntax->size() == 1 && program.origin->holds(language)) {
        finding->fix = {{language.text, std::string(syntax->word())}};
    }
}

void checkCompositorTechnique(const Object& technique, const Context& context) {
    std::vector<std::string_view> textures;
    for (const Property& line : technique.properties) textures.push_back(line.word());
    const auto require = [&](std::string_view name, Span at) {
        if (context.abstract || technique.incomplete || name.empty() ||
            std::ranges::find(textures, name) != textures.end()) {
            return;
        }
        context.add(Severity::Error, "ref/render-texture", at,
                    fmt::format("this technique declares no texture '{}'", name), didYouMean(name, textures));
    };
    bool hasOutput = false;
    for (const Object& target : technique.children) {
        if (target.keyword == "target") require(target.name, target.nameSpan());
        if (target.keyword == "target_output" && std::exchange(hasOutput, true)) {
            context.add(Severity::Error, "script/duplicate-name", target.origin->start(),
                        "this technique already has a target_output");
        }
        for (const Object& pass : target.children) {
            for (const Property& line : pass.properties) {
                if (line.keyword == "input" && line.size() > 1) {
                    require(line.word(1), line.origin->spanOf(line.values[1]));
                }
            }
        }
    }
}

}  // namespace

void checkMeaning(const Object& block, const Context& context) {
    const std::string_view id = block.rule->id;
    if (block.keyword == "texture_unit") {
        noteTextures(block, context);
    } else if (id == "pass") {
        checkOrder(block, "point_size_min", "point_size_max", context);
    } else if (id == "material") {
        offerAliasMigration(block, context);
    } else if (id == "program_ref" || id == "default_params") {
        checkParameterCounts(block, context);
    } else if (id == "program") {
        checkProgram(block, context);
    } else if (id == "font") {
        requireSource(block, context);
    } else if (id == "particle_system") {
        checkParticleSystem(block, context);
    } else if (id == "emitter") {
        checkOrder(block, "velocity_min", "velocity_max", context);
        checkOrder(block, "time_to_live_min", "time_to_live_max", context);
        checkOrder(block, "duration_min", "duration_max", context);
        checkOrder(block, "repeat_delay_min", "repeat_delay_max", context);
    } else if (id == "compositor_technique") {
        checkCompositorTechnique(block, context);
    } else if (id == "compositor_pass") {
        checkOrder(block, "first_render_queue", "last_render_queue", context);
    }
}

}  // namespace ogrecook::check
