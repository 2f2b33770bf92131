#include "converters/import/threeds_spline.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

namespace ogrecook {
namespace {

constexpr double kHalfTurn = std::numbers::pi;

glm::dquat turnBy(const glm::dvec3& axisTimesAngle) {
    const double angle = glm::length(axisTimesAngle);
    return angle > 0 ? glm::angleAxis(angle, axisTimesAngle / angle) : Placement().rotation;
}

glm::dvec3 turnOf(const threeds::Key& key, bool shortest) {
    const double axisLength = glm::length(glm::dvec3(key.value));
    if (axisLength == 0) return glm::dvec3(0);
    const double angle = shortest ? std::remainder(key.angle, 2 * kHalfTurn) : key.angle;
    return glm::dvec3(key.value) * (-angle / axisLength);
}

// Speeds up evenly over the share `leaving` of a segment, and slows down evenly over the share `arriving`.
double ease(double fraction, double leaving, double arriving) {
    const double total = std::max(1.0, leaving + arriving);
    leaving /= total;
    arriving /= total;
    const double speed = 2 / (2 - leaving - arriving);
    if (fraction < leaving) return speed * fraction * fraction / (2 * leaving);
    if (fraction > 1 - arriving) return 1 - speed * (1 - fraction) * (1 - fraction) / (2 * arriving);
    return speed * (fraction - leaving / 2);
}

}  // namespace

ThreeDsSpline::ThreeDsSpline(const threeds::Track& track, Kind kind)
    : track_(track), kind_(kind), knots_(track.keys.size()) {
    for (size_t i = 0; i < knots_.size(); ++i) {
        const threeds::Key& key = track.keys[i];
        if (kind != Kind::Rotation) {
            knots_[i].value = kind == Kind::Angle ? glm::dvec3(key.angle, 0, 0) : glm::dvec3(key.value);
            continue;
        }
        // Exporters that sample every frame may write a small turn as nearly a full one the other way.
        const glm::dvec3 turn = turnOf(key, i == 0 || framesOf(i - 1) <= 1);
        const Knot before = i == 0 ? Knot() : knots_[i - 1];
        knots_[i].value = before.value + turn;
        knots_[i].rotation = glm::normalize(turnBy(turn) * before.rotation);
    }
    if (knots_.size() < 2) return;
    for (size_t key = 1; key + 1 < knots_.size(); ++key) setTangents(key, key - 1, key);
    setEndTangents();
}

void ThreeDsSpline::setTangents(size_t key, size_t segmentBefore, size_t segmentAfter) {
    const threeds::Key& terms = track_.keys[key];
    const double continuity = terms.continuity;
    const glm::dvec3 before = stepOf(segmentBefore) * (1.0 + terms.bias) * (1.0 - terms.tension) / 2.0;
    const glm::dvec3 after = stepOf(segmentAfter) * (1.0 - terms.bias) * (1.0 - terms.tension) / 2.0;
    // Unevenly spaced keys would make the speed jump, unless the continuity asks for that anyway.
    const double meanFrames = (framesOf(segmentBefore) + framesOf(segmentAfter)) / 2;
    const auto pace = [&](size_t segment) {
        return meanFrames > 0 ? glm::mix(framesOf(segment) / meanFrames, 1.0, std::abs(continuity)) : 1.0;
    };
    knots_[key].incoming = (before * (1 - continuity) + after * (1 + continuity)) * pace(segmentBefore);
    knots_[key].outgoing = (before * (1 + continuity) + after * (1 - continuity)) * pace(segmentAfter);
}

void ThreeDsSpline::setEndTangents() {
    const size_t last = knots_.size() - 1;
    if (track_.ending == threeds::Track::Ending::Loop) {
        setTangents(0, last - 1, 0);
        setTangents(last, last - 1, 0);
        return;
    }
    // The curve does not bend at a free end.
    const auto freeEnd = [&](size_t key, size_t segment, const glm::dvec3& otherEnd) {
        return (last == 1 ? stepOf(0) : stepOf(segment) * 1.5 - otherEnd / 2.0) * (1.0 - track_.keys[key].tension);
    };
    knots_[0].outgoing = freeEnd(0, 0, knots_[1].incoming);
    knots_[last].incoming = freeEnd(last, last - 1, knots_[last - 1].outgoing);
}

double ThreeDsSpline::framesOf(size_t segment) const {
    return static_cast<double>(track_.keys[segment + 1].frame) - track_.keys[segment].frame;
}

double ThreeDsSpline::piecesOf(size_t segment) const {
    return kind_ == Kind::Rotation ? std::floor(glm::length(stepOf(segment)) / (kHalfTurn * 0.51)) + 1 : 1;
}

double ThreeDsSpline::period() const {
    if (track_.ending == threeds::Track::Ending::Hold || knots_.empty()) return 0;
    return static_cast<double>(track_.keys.back().frame) - track_.keys.front().frame;
}

ThreeDsSpline::Progress ThreeDsSpline::progressAt(double frame) const {
    const std::vector<threeds::Key>& keys = track_.keys;
    if (period() > 0 && frame > keys.back().frame) {
        frame -= period() * std::ceil((frame - keys.back().frame) / period());
    }
    const size_t after = std::ranges::upper_bound(keys, frame, {}, &threeds::Key::frame) - keys.begin();
    if (after == 0) return {0};
    const size_t key = after - 1;
    if (after == keys.size()) return {key};

    const double u = ease((frame - keys[key].frame) / framesOf(key), std::max(0.0F, keys[key].easeFrom),
                          std::max(0.0F, keys[after].easeTo));
    return {key, stepOf(key) * (u * u * (3 - 2 * u)) + knots_[key].outgoing * (u * (1 - u) * (1 - u)) -
                     knots_[after].incoming * (u * u * (1 - u))};
}

glm::dvec3 ThreeDsSpline::valueAt(double frame, const glm::dvec3& still) const {
    if (knots_.empty()) return still;
    const Progress progress = progressAt(frame);
    return knots_[progress.key].value + progress.way;
}

glm::dquat ThreeDsSpline::rotationAt(double frame) const {
    if (knots_.empty()) return Placement().rotation;
    const Progress progress = progressAt(frame);
    return turnBy(progress.way) * knots_[progress.key].rotation;
}

bool ThreeDsSpline::isConstant() const {
    return std::ranges::all_of(knots_, [&](const Knot& knot) { return knot.value == knots_[0].value; });
}

double ThreeDsSpline::countUnstoredKeysUpTo(double lastFrame) const {
    if (isConstant()) return 0;
    double count = 1;
    for (size_t segment = 0; segment + 1 < knots_.size(); ++segment) count += piecesOf(segment);
    if (period() > 0) count *= std::max(1.0, std::ceil((lastFrame - track_.keys[0].frame) / period()));
    return count - static_cast<double>(knots_.size());
}

std::vector<double> ThreeDsSpline::keyFramesUpTo(double lastFrame) const {
    std::vector<double> frames;
    if (isConstant()) return frames;
    double shift = 0;
    do {
        for (size_t segment = 0; segment + 1 < knots_.size(); ++segment) {
            const auto pieces = static_cast<size_t>(piecesOf(segment));
            for (size_t piece = 0; piece < pieces; ++piece) {
                frames.push_back(shift + track_.keys[segment].frame + framesOf(segment) * piece / pieces);
            }
        }
        frames.push_back(shift + track_.keys.back().frame);
        shift += period();
    } while (period() > 0 && frames.back() < lastFrame);
    return frames;
}

}  // namespace ogrecook
