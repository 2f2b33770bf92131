#include "runtime/living/simulation.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "formats/base/parallel.h"
#include "formats/image/encode.h"
#include "runtime/living/testing_scenes.h"

namespace ogrecook::runtime {
namespace {

constexpr float kStep = pack::kDefaultParticleStep;

// A particle system, from a script whose lines may end in commas.
class Played {
public:
    explicit Played(std::string body) : pack_(cook(std::move(body))) {}

    [[nodiscard]] std::vector<Particle> at(double seconds, std::uint32_t seed = 1,
                                           const pack::Transform& node = {}) const {
        return simulate(pack_, pack_.at<pack::ParticleSystem>(0), seed, seconds, [&](double) { return node; });
    }

    // The one particle of a burst, at an age. It is born at the end of the first step.
    [[nodiscard]] Particle aged(double seconds) const {
        const std::vector<Particle> particles = at(seconds + kStep);
        REQUIRE(particles.size() == 1);
        return particles.front();
    }

private:
    pack::Pack cook(std::string body) {
        Image ramp(3, 1);
        ramp.pixels = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 0};
        folder_.write("ramp.png", encodePng(ramp));
        std::ranges::replace(body, ',', '\n');
        return cookedPack(folder_,
                          folder_.write("fx.particle", "particle_system Fx\n{\nquota 100000\n" + body + "\n}\n"));
    }

    testing::TempFolder folder_;
    pack::Pack pack_;
};

Played single(std::string_view emitter, std::string_view affectors) {
    return Played(
        fmt::format("emitter Point,{{,duration -1,emission_rate 1,time_to_live 10,{},}},{}", emitter, affectors));
}

std::vector<Particle> burst(std::string_view type, std::string_view settings) {
    return Played(fmt::format("emitter {},{{,duration -1,emission_rate 4000,velocity 0,{},}}", type, settings))
        .at(kStep);
}

template <typename Measure>
void checkSpread(const std::vector<Particle>& particles, Measure measure, float low, float mean, float high) {
    REQUIRE(particles.size() == 4000);
    std::vector<float> values(particles.size());
    std::ranges::transform(particles, values.begin(), measure);
    double sum = 0;
    for (const float value : values) sum += value;
    const float span = high - low;
    CHECK(std::ranges::min(values) >= low - span * 1e-3F);
    CHECK(std::ranges::min(values) < low + span * 0.15F);
    CHECK(std::ranges::max(values) <= high + span * 1e-3F);
    CHECK(std::ranges::max(values) > high - span * 0.15F);
    CHECK(std::abs(sum / 4000 - mean) < span * 0.02F);
}

TEST_CASE("a thrown particle follows the parabola, as the engine's integration gives it") {
    const Played thrown = single("direction 3 4 0,velocity 100", "affector LinearForce,{,force_vector 0 -50 0,}");
    for (const float time : {0.5F, 2.0F, 5.0F}) {
        const Particle particle = thrown.aged(time);
        CHECK(isNear(particle.direction, {60, 80 - 50 * time, 0}, 2e-3F));
        CHECK(isNear(particle.position, {60 * time, 80 * time - 25 * time * (time + kStep), 0}, 5e-3F));
    }
}

TEST_CASE("a shorter iteration interval comes nearer the true parabola") {
    const auto particles = Played(
                               "iteration_interval 0.001,emitter Point,{,duration -1,emission_rate 1,velocity 0,},"
                               "affector LinearForce,{,}")
                               .at(2.001);
    CHECK(isNear(particles.at(0).position, {0, -200, 0}, 0.11F));
}

TEST_CASE("an averaged force halves the gap to its vector at each step") {
    const Played pulled =
        single("velocity 80", "affector LinearForce,{,force_vector 0 8 0,force_application average,}");
    CHECK(isNear(pulled.aged(3 * kStep).direction, {10, 7, 0}));
}

TEST_CASE("damping decays exponentially") {
    const Particle particle = single("velocity 100", "affector Damping,{,rate 1.5,}").aged(2);
    const float kept = std::exp(-1.5F * kStep);
    CHECK(isNear(particle.direction, {100 * std::exp(-3.0F), 0, 0}));
    CHECK(isNear(particle.position, {100 * kStep * kept * (1 - std::exp(-3.0F)) / (1 - kept), 0, 0}));
}

TEST_CASE("a vortex turns particles at its angular speed and draws them in") {
    const Played whirled = single("position 11 0 0,direction 0 1 0,velocity 2",
                                  "affector Vortex,{,centre 1 0 0,axis 0 5 0,angular_speed 45,inward_pull 0.5,}");
    CHECK(isNear(whirled.aged(2).position, {1, 4, -10 * std::exp(-1.0F)}));
}

TEST_CASE("a deflector plane reflects and scales the whole velocity, from its front only") {
    const std::string plane = "affector DeflectorPlane,{,plane_point 0 -41 0,plane_normal 0 2 0,bounce 0.5,}";
    const Particle particle = single("direction 3 -4 0,velocity 50", plane).aged(2);
    CHECK(isNear(particle.direction, {15, 20, 0}));
    CHECK(isNear(particle.position, {30 * 1.025F + 15 * 0.975F, -41 + 20 * 0.975F, 0}));
    CHECK(isNear(single("position 0 -50 0,direction 0 1 0,velocity 50", plane).aged(1).position, {0, 0, 0}));
}

TEST_CASE("a disc or rectangle reflects on both sides, and only within its edge") {
    const auto after = [](std::string_view from, std::string_view shape) {
        const std::string way = from.find("-10") == std::string_view::npos ? "0 -1 0" : "0 1 0";
        return single(fmt::format("position {},direction {},velocity 10", from, way),
                      fmt::format("affector Bounce,{{,{},bounce 0.5,}}", shape))
            .aged(2)
            .position.y;
    };
    const std::string rectangle = "shape rectangle,width 20,height 4,width_axis 0 0 1";
    CHECK(after("3 10 3", "radius 5") == doctest::Approx(5).epsilon(1e-3));
    CHECK(after("3 -10 3", "radius 5") == doctest::Approx(-5).epsilon(1e-3));
    CHECK(after("4 10 4", "radius 5") == doctest::Approx(-10).epsilon(1e-3));
    CHECK(after("1 10 9", rectangle) == doctest::Approx(5).epsilon(1e-3));
    CHECK(after("9 10 1", rectangle) == doctest::Approx(-10).epsilon(1e-3));
}

TEST_CASE("friction takes from the speed along a surface, and a resting particle stays on it") {
    const Played sliding =
        single("position 0 1 0,direction 1 -1 0,velocity 14.142136", "affector Bounce,{,friction 0.25,}");
    CHECK(isNear(sliding.aged(1).direction, {7.5F, 10, 0}));
    const Played dropped =
        single("position 0 1005 0,velocity 0", "affector Bounce,{,centre 0 1000 0,bounce 0,},affector LinearForce,{,}");
    CHECK(isNear(dropped.aged(9).position, {0, 1000, 0}, 0.01F));
}

TEST_CASE("colour affectors follow the particle's age") {
    const auto colour = [](std::string_view affector, double age) {
        return single("colour 1 0.5 0", affector).aged(age).colour;
    };
    CHECK(isNear(colour("affector ColourFader,{,red -0.25,green 1,alpha -0.1,}", 2), {0.5F, 1, 0, 0.8F}));
    CHECK(
        isNear(colour("affector ColourFader2,{,blue1 0.1,blue2 -0.2,state_change 4,}", 8), {1, 0.5F, 0.2F, 1}, 6e-3F));
    const std::string stages = "affector ColourInterpolator,{,time0 0.1,colour0 1 0 0,time1 0.5,colour1 0 1 0,}";
    CHECK(isNear(colour(stages, 0.5), {1, 0, 0, 1}));
    CHECK(isNear(colour(stages, 2), {0.75F, 0.25F, 0, 1}));
    CHECK(isNear(colour(stages, 7.5), {0.25F, 0.75F, 0.25F, 0.5F}));
    CHECK(isNear(colour("affector ColourImage,{,image ramp.png,}", 7.5), {0, 0.5F, 0.5F, 0.5F}));
}

TEST_CASE("size, rotation and sheet cell follow the particle's age") {
    const Particle particle = single("",
                                     "particle_height 10,affector Scaler,{,rate -8,scale_range 2 2,},"
                                     "affector Rotator,{,rotation_range_start 90,rotation_range_end 90,"
                                     "rotation_speed_range_start 30,rotation_speed_range_end 30,},"
                                     "affector TextureAnimator,{,texcoord_start 2,texcoord_count 4,duration 2.2,}")
                                  .aged(3);
    CHECK(isNear(particle.size, {176, 0}));
    CHECK(particle.rotation == doctest::Approx(kPi));
    CHECK(particle.cell == 3);
}

TEST_CASE("the direction randomiser is a random walk that can keep the speed") {
    const std::string emitter = "emitter Point,{,duration -1,emission_rate 2000,velocity 5,},";
    double squares = 0;
    for (const Particle& particle :
         Played(emitter + "affector DirectionRandomiser,{,randomness 60,scope 0.5,}").at(1 + kStep)) {
        squares += particle.direction.y * particle.direction.y;
    }
    CHECK(squares / 2000 == doctest::Approx(60 * 0.5 / 3).epsilon(0.1));
    const Particle kept =
        single("velocity 5", "affector DirectionRandomiser,{,randomness 60,keep_velocity true,}").aged(1);
    CHECK(glm::length(kept.direction) == doctest::Approx(5));
    CHECK(kept.direction.y != 0);
}

TEST_CASE("counts follow the rate, the lifetime and the quota") {
    const Played steady("emitter Point,{,emission_rate 120,time_to_live 1.99,}");
    CHECK(steady.at(0).empty());
    CHECK(steady.at(1).size() == 120);
    CHECK(steady.at(600).size() == 240);
    CHECK(Played("emitter Point,{,emission_rate 0.5,time_to_live 99,}").at(9).size() == 4);

    const auto shared =
        Played("quota 40,emitter Point,{,emission_rate 6000,},emitter Point,{,emission_rate 18000,colour 1 0 0,}")
            .at(1);
    CHECK(shared.size() == 40);
    CHECK(std::ranges::count(shared, Vec4(1, 0, 0, 1), &Particle::colour) == 30);
}

TEST_CASE("an emitter runs for its duration and rests for its delay") {
    const Played pulsed("emitter Point,{,emission_rate 60,time_to_live 99,duration 1,repeat_delay 2,}");
    CHECK(pulsed.at(3).size() == 60);
    CHECK(pulsed.at(3.5).size() == 90);
    CHECK(pulsed.at(9).size() == 180);
    CHECK(Played("emitter Point,{,emission_rate 60,time_to_live 99,duration 1,}").at(9).size() == 60);
}

TEST_CASE("speed, lifetime, colour and angle are spread over their ranges") {
    const auto particles = burst("Point",
                                 "direction 0 0 2,angle 60,velocity_min 2,velocity_max 4,time_to_live_min 1,"
                                 "time_to_live_max 3,colour_range_start 0 0.2 0,colour_range_end 1 0.4 0");
    checkSpread(
        particles, [](const Particle& each) { return glm::length(each.direction); }, 2, 3, 4);
    checkSpread(
        particles, [](const Particle& each) { return each.lifetime; }, 1, 2, 3);
    checkSpread(
        particles, [](const Particle& each) { return each.colour.g; }, 0.2F, 0.3F, 0.4F);
    checkSpread(
        particles, [](const Particle& each) { return glm::normalize(each.direction).z; }, 0.5F, 0.75F, 1);
    checkSpread(
        particles, [](const Particle& each) { return glm::normalize(each.direction).x; }, -0.8661F, 0, 0.8661F);
}

TEST_CASE("each emitter shape fills its volume") {
    const std::string size = "direction 0 1 0,width 20,height 40,depth 6,position 0 100 0,";
    const auto unit = [](const Particle& each) { return (each.position - Vec3(0, 100, 0)) / Vec3(10, 3, 20); };
    const auto radius = [&](const Particle& each) { return glm::length(unit(each)); };
    const auto fromAxis = [&](const Particle& each) { return std::hypot(unit(each).x, unit(each).z); };
    for (int axis = 0; axis < 3; ++axis) {
        checkSpread(
            burst("Box", size), [&](const Particle& each) { return unit(each)[axis]; }, -1, 0, 1);
    }
    checkSpread(burst("Cylinder", size), fromAxis, 0, 2.0F / 3, 1);
    checkSpread(burst("Ellipsoid", size), radius, 0, 0.75F, 1);
    checkSpread(burst("HollowEllipsoid", size + "inner_width 0.8,inner_height 0.8,inner_depth 0.8"), radius, 0.8F, 0.9F,
                1);
    checkSpread(burst("Ring", size + "inner_width 0.9,inner_height 0.9"), fromAxis, 0.9F, 0.95F, 1);
}

TEST_CASE("an emitted emitter waits, then bursts where its carrier is") {
    const Played rocket(
        "emit_emitter_quota 1,emitter Point,{,emit_emitter spark,direction 0 1 0,velocity 10,emission_rate 60,},"
        "emitter Point,{,name spark,velocity 0,emission_rate 30,duration -1,repeat_delay 2,}");
    CHECK(rocket.at(1.9).size() == 1);
    const auto particles = rocket.at(3);
    REQUIRE(particles.size() == 31);
    CHECK(isNear(particles.front().position, {0, 20 + 10 * kStep, 0}));
    CHECK(isNear(particles.back().position, {0, 30 - 10 * kStep, 0}));
}

TEST_CASE("particles are born in the world, unless the system is in local space") {
    const pack::Transform node{{0, 0, 7}, Quat(std::sqrt(0.5F), 0, 0, std::sqrt(0.5F)), Vec3(2)};
    CHECK(isNear(single("position 1 0 0", "").at(1 + kStep, 1, node).at(0).position, {0, 3, 7}));
    CHECK(isNear(single("position 1 0 0", "local_space true").at(1 + kStep, 1, node).at(0).position, {2, 0, 0}));
}

TEST_CASE("the seed decides the particles, and neither the time asked for nor the thread count does") {
    const Played spray("emitter Box,{,emission_rate 1000,velocity 0,}");
    const auto positions = [&](double time, std::uint32_t seed) {
        std::vector<Vec3> all;
        for (const Particle& particle : spray.at(time, seed)) all.push_back(particle.position);
        all.resize(1000);
        return all;
    };
    const unsigned threads = threadCount();
    setThreadCount(1);
    const std::vector<Vec3> alone = positions(1, 5);
    setThreadCount(threads);
    CHECK(alone == positions(2, 5));
    CHECK(alone != positions(1, 6));
}

TEST_CASE("a simulation past the limits is refused") {
    const Played flood("quota 4000000000,emitter Point,{,emission_rate 1e12,}");
    CHECK(testing::thrownBy([&] { (void)flood.at(1); }).code == "render/particle-limit");
    CHECK(testing::thrownBy([&] { (void)single("", "").at(1e9); }).code == "render/particle-limit");
}

}  // namespace
}  // namespace ogrecook::runtime
