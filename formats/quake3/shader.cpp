#include "formats/quake3/shader.h"

#include <algorithm>

#include "formats/base/paths.h"
#include "formats/quake3/directive.h"

namespace ogrecook::quake3 {
namespace {

void readDeform(Directive& directive, Shader& shader) {
    using Kind = Deform::Kind;
    struct Form {
        std::optional<Kind> kind;
        int numberCount = 0;
    };
    const std::string_view name = directive.word("kind");
    // Text and shadows show what the running game supplies.
    if (!directive.complete() || startsWithIgnoringCase(name, "text")) return;
    const auto form = directive.lookUp<Form>("deform", {{"wave", {Kind::Wave, 1}},
                                                        {"normal", {Kind::Normal, 2}},
                                                        {"bulge", {Kind::Bulge, 3}},
                                                        {"move", {Kind::Move, 3}},
                                                        {"autosprite", {Kind::Sprite}},
                                                        {"autosprite2", {Kind::AxialSprite}},
                                                        {"projectionShadow", {}}});
    if (!form || !form->kind) return directive.skipRest();

    Deform deform{*form->kind, Vec3(0), {}};
    for (int i = 0; i < form->numberCount; ++i) deform.numbers[i] = directive.number();
    if (!directive.complete()) return;
    if (deform.kind == Kind::Wave || deform.kind == Kind::Move) deform.wave = directive.wave();
    directive.append(shader.deforms, deform, kMaxDeforms, "deforms");
}

void readCull(Directive& directive, Shader& shader) {
    const auto cull = directive.choose<Cull>("side to cull", {{"front", Cull::ShowFront},
                                                              {"back", Cull::ShowBack},
                                                              {"backSide", Cull::ShowBack},
                                                              {"backSided", Cull::ShowBack},
                                                              {"none", Cull::ShowBoth},
                                                              {"disable", Cull::ShowBoth},
                                                              {"twoSided", Cull::ShowBoth}});
    shader.cull = cull.value_or(shader.cull);
}

void readSort(Directive& directive, Shader& shader) {
    const std::optional<float> number = leadingNumber(directive.word("order"));
    if (!directive.complete() || number == 0.0F) return;
    shader.sort = number ? number
                         : directive.lookUp<float>("sort order", {{"portal", sort::kPortal},
                                                                  {"sky", sort::kSky},
                                                                  {"opaque", sort::kOpaque},
                                                                  {"decal", sort::kDecal},
                                                                  {"seeThrough", sort::kSeeThrough},
                                                                  {"banner", sort::kBanner},
                                                                  {"underwater", sort::kUnderwater},
                                                                  {"additive", sort::kAdditive},
                                                                  {"nearest", sort::kNearest}});
}

void readSky(Directive& directive, Shader& shader) {
    SkyParameters sky{directive.imageName()};
    if (sky.box.name == "-") sky.box.name.clear();
    const float height = leadingNumber(directive.word("cloud height, or -")).value_or(0);
    if (height != 0) sky.cloudHeight = height;
    // The game reads the inner box's name, and never draws it.
    directive.word("inner box, or -");
    shader.sky = std::move(sky);
}

void readFog(Directive& directive, Shader& shader) {
    shader.fog = FogParameters{directive.vector(), directive.number()};
    directive.skipRest();
}

void readSurfaceParameter(Directive& directive, Shader& shader) {
    const std::string_view name = directive.word("name");
    shader.isFogVolume |= equalsIgnoringCase(name, "fog");
    shader.noDraw |= equalsIgnoringCase(name, "nodraw");
}

void readPortal(Directive& /*directive*/, Shader& shader) {
    shader.isPortal = true;
    shader.sort = sort::kPortal;
}

void readShaderDirective(Directive& directive, Shader& shader) {
    // For the editor, the map compiler and the DarkPlaces engine.
    for (const std::string_view prefix : {"qer", "q3map", "dp_"}) {
        if (startsWithIgnoringCase(directive.keyword(), prefix)) return directive.skipRest();
    }
    using Reader = void (*)(Directive&, Shader&);
    const Reader ignoreLine = [](Directive& line, Shader&) { line.skipRest(); };
    const Reader ignoreWord = [](Directive&, Shader&) {};
    const Directive::Choices<Reader> readers = {
        {"surfaceParm", readSurfaceParameter},
        {"cull", readCull},
        {"deformVertexes", readDeform},
        {"sort", readSort},
        {"skyParms", readSky},
        {"fogParms", readFog},
        {"portal", readPortal},
        {"polygonOffset", [](Directive&, Shader& target) { target.polygonOffset = true; }},
        {"noMipMaps", [](Directive&, Shader& target) { target.mipmaps = false; }},
        {"noPicMip", ignoreWord},
        {"entityMergable", ignoreWord},
        {"tessSize", ignoreLine},
        {"light", ignoreLine},
        {"clampTime", ignoreLine},
    };
    directive.lookUp("keyword", readers, "shader/keyword").value_or(ignoreLine)(directive, shader);
}

class ScriptReader {
public:
    ScriptReader(std::string_view text, std::string_view file, Diagnostics& diagnostics)
        : tokens_(text), file_(file), diagnostics_(diagnostics) {}

    std::vector<Shader> read() {
        std::vector<Shader> shaders;
        while (const std::optional<Token> name = tokens_.take()) {
            if (name->isBrace()) {
                syntaxError(*name, name->is('{') ? "a block without a shader's name" : "a '}' that closes nothing");
                if (name->is('{')) readBody(*name);
            } else if (takeBrace('{')) {
                shaders.push_back(readBody(*name));
            } else {
                syntaxError(*name, fmt::format("'{}' is not followed by '{{'", name->text));
                skipToLastWordOfLine();
            }
        }
        return shaders;
    }

private:
    bool takeBrace(char brace) { return tokens_.peek() && tokens_.peek()->is(brace) && tokens_.take(); }

    // A line of stray words is one fault, and its last word may still name the block after it.
    void skipToLastWordOfLine() {
        for (Tokens ahead = tokens_; ahead.takeArgument(); tokens_ = ahead) {
            if (ahead.peek() && ahead.peek()->is('{')) return;
        }
    }

    Shader readBody(const Token& name) {
        Shader shader;
        shader.name = name.text;
        shader.place = placeOf(name);
        while (const std::optional<Token> token = tokens_.take()) {
            if (token->is('}')) return shader;
            Directive directive(*token, tokens_, shader);
            if (!token->is('{')) {
                readShaderDirective(directive, shader);
                continue;
            }
            Stage stage = readStage(tokens_, shader);
            if (!takeBrace('}') && tokens_.peek()) syntaxError(*token, "this stage is not closed before the next");
            if (stage.source == Stage::Source::None) {
                directive.warn("shader/no-map", "a stage has no map, so neither it nor those after it are drawn");
            }
            directive.append(shader.stages, std::move(stage), kMaxStages, "stages");
        }
        syntaxError(name, fmt::format("the file ends inside shader '{}'", name.text));
        return shader;
    }

    Place placeOf(const Token& token) const { return {std::string(file_), token.line, token.column, {}}; }

    void syntaxError(const Token& token, std::string message) {
        diagnostics_.error("shader/syntax", placeOf(token), std::move(message),
                           "the game ignores the whole of a script whose names and braces do not pair");
    }

    Tokens tokens_;
    std::string_view file_;
    Diagnostics& diagnostics_;
};

}  // namespace

std::vector<Shader> readShaders(std::string_view text, std::string_view file, Diagnostics& diagnostics) {
    return ScriptReader(text, file, diagnostics).read();
}

std::string shaderKey(std::string_view name) {
    std::string key = toLower(name);
    std::replace(key.begin(), key.end(), '\\', '/');
    key.resize(withoutExtension(key).size());
    return key;
}

}  // namespace ogrecook::quake3
