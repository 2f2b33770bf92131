// Checks a generated project of scripts, against OGRE 14 compiling them.

#include <fmt/core.h>

#include <random>

#include "bench/harness.h"
#include "formats/image/encode.h"

namespace ogrecook::bench {
namespace {

constexpr size_t kScriptBytes = 4000;
constexpr size_t kScriptTextures = 200;

// Materials with programs, parents and variables, and particle systems, in about the shares of OGRE's samples.
class ScriptWriter {
public:
    // An old project has a finding in most of its objects.
    explicit ScriptWriter(bool old) : old_(old) {}

    std::string materials(size_t file) {
        std::string text = fmt::format(
            "// The materials of area {0}\nvertex_program Area{0}/Wave glsl\n{{\n    source wave.vert\n    "
            "default_params\n    {{\n"
            "        param_named_auto matrix worldviewproj_matrix\n        param_named_auto light "
            "light_position_object_space 0\n"
            "        param_named tint float4 {1} 1\n    }}\n}}\n\nabstract pass Area{0}/Lit\n{{\n    diffuse $tint\n   "
            " shading phong\n}}\n",
            file, colour());
        for (size_t i = 0; text.size() < kScriptBytes; ++i) text += i % 4 == 3 ? heir(file, i) : material(file, i);
        return text;
    }

    std::string particles(size_t file) {
        std::string text;
        for (size_t i = 0; text.size() < kScriptBytes; ++i) {
            text += fmt::format(
                "particle_system Effect{0}/{1}\n{{\n    material Area0/Surface0\n    quota 2000\n    particle_width "
                "{2}\n"
                "    billboard_type oriented_self\n\n    emitter Box\n    {{\n        angle 15\n        emission_rate "
                "75\n"
                "        time_to_live_min 1\n        time_to_live_max 4\n        direction 0 1 0\n        velocity "
                "{2}{4}\n"
                "        colour {3}\n        width 40\n    }}\n\n    affector LinearForce\n    {{\n        "
                "force_vector 0 -{2} 0\n"
                "        force_application add\n    }}\n}}\n\n",
                file, i, random_() % 100, colour(), old_ ? "f" : "");
        }
        return text;
    }

private:
    std::string colour() { return fmt::format("0.{} 0.{} 0.{}", random_() % 1000, random_() % 1000, random_() % 1000); }

    std::string material(size_t file, size_t index) {
        const std::string program = fmt::format(
            "            vertex_program_ref Area{}/Wave\n            {{\n"
            "                param_named_auto clock time_0_x 60\n            }}\n",
            file);
        return fmt::format(
            "\n// Surface {1}\nmaterial Area{0}/Surface{1}\n{{\n    receive_shadows on\n    technique\n    {{\n        "
            "pass\n        {{\n"
            "            ambient {2}\n            specular {3} 32\n            scene_blend alpha_blend\n            "
            "{4}\n{5}"
            "            texture_unit\n            {{\n                texture tile{6}.png\n                filtering "
            "trilinear\n"
            "                tex_address_mode clamp\n                scroll_anim 0.1 0\n            }}\n        }}\n   "
            " }}\n}}\n",
            file, index, colour(), colour(), old_ ? "cull_software none" : "cull_hardware none",
            index % 3 == 1 ? program : "", random_() % kScriptTextures);
    }

    std::string heir(size_t file, size_t index) {
        return fmt::format(
            "\nmaterial Area{0}/Surface{1} : Area{0}/Surface0\n{{\n    set $tint \"{2}\"\n    technique\n    {{\n"
            "        pass : Area{0}/Lit\n        {{\n            depth_write off\n        }}\n    }}\n}}\n",
            file, index, colour());
    }

    bool old_;
    std::mt19937 random_{7};
};

void writeScriptProject(const testing::TempFolder& folder, std::string_view name, size_t files, bool old) {
    const Bytes png = encodePng(Image(4, 4));
    for (size_t i = 0; i < kScriptTextures; ++i) folder.write(fmt::format("{}/textures/tile{}.png", name, i), png);
    folder.write(fmt::format("{}/wave.vert", name), "void main() {}\n");
    ScriptWriter writer(old);
    for (size_t i = 0; i < files; ++i) {
        const bool particles = i % 8 == 7;
        folder.write(fmt::format("{}/area{}/{}.{}", name, i / 100, i, particles ? "particle" : "material"),
                     particles ? writer.particles(i) : writer.materials(i));
    }
}

const Suite kCheckSuite("check", [](Track& track) {
    if (testing::corpusPath().empty()) return track.remark("check", "needs the judge beside OGRECOOK_CORPUS");
    struct Project {
        std::string race;
        std::string folder;
        size_t files;
        bool old;
        std::string format;
        double target;
    };
    for (const Project& project : {Project{"check 25 scripts", "small", 25, false, "text", 2},
                                   Project{"check 10 MB of scripts", "clean", 2500, false, "text", 4},
                                   Project{"check 10 MB with findings", "old", 2500, true, "text", 4},
                                   Project{"check 10 MB with findings, as JSON", "old", 2500, true, "json", 4},
                                   Project{"check 100 MB of scripts", "large", 25000, false, "text", 4}}) {
        if (!track.wants(project.race)) continue;
        if (!track.folder().has(project.folder + "/wave.vert")) {
            writeScriptProject(track.folder(), project.folder, project.files, project.old);
        }
        track.race({.name = project.race,
                    .ours = {ours({"check", project.folder, "--format", project.format})},
                    .peerName = "OGRE 14 script compiler",
                    .peer = {{testing::corpusPath("../judge/ogre-judge"), "scripts", project.folder}},
                    .target = project.target});
    }
});

}  // namespace
}  // namespace ogrecook::bench
