#include "runtime/compare/ssim.h"

#include <algorithm>

namespace ogrecook {
namespace {

constexpr uint32_t kCellSide = 4;

// Sums over some pixels. A window is 2 x 2 cells.
struct Moments {
    int count = 0;
    int sumA = 0;
    int sumB = 0;
    int sumSquares = 0;
    int sumProducts = 0;

    Moments& operator+=(const Moments& other) {
        count += other.count;
        sumA += other.sumA;
        sumB += other.sumB;
        sumSquares += other.sumSquares;
        sumProducts += other.sumProducts;
        return *this;
    }
};

std::vector<Moments> rowOfCells(const Image& a, const Image& b, const Image* mask, uint32_t top) {
    // At least two cells, so that a narrow image has a window.
    std::vector<Moments> cells(std::max(2U, (a.width + kCellSide - 1) / kCellSide));
    for (uint32_t y = top; y < std::min(top + kCellSide, a.height); ++y) {
        for (uint32_t x = 0; x < a.width; ++x) {
            if (!isUnmasked(mask, x, y)) continue;
            const int lumaA = lumaOf(a.at(x, y));
            const int lumaB = lumaOf(b.at(x, y));
            cells[x / kCellSide] += {1, lumaA, lumaB, lumaA * lumaA + lumaB * lumaB, lumaA * lumaB};
        }
    }
    return cells;
}

double similarityOf(const Moments& window) {
    // The paper's constants, which keep dark and flat windows stable.
    constexpr double kForMeans = 0.01 * 255 * 0.01 * 255;
    constexpr double kForVariances = 0.03 * 255 * 0.03 * 255;
    const double count = window.count;
    const double meanA = window.sumA / count;
    const double meanB = window.sumB / count;
    const double squaredMeans = meanA * meanA + meanB * meanB;
    const double variances = window.sumSquares / count - squaredMeans;
    const double covariance = window.sumProducts / count - meanA * meanB;
    return (2 * meanA * meanB + kForMeans) * (2 * covariance + kForVariances) /
           ((squaredMeans + kForMeans) * (variances + kForVariances));
}

}  // namespace

double structuralSimilarity(const Image& a, const Image& b, const Image* mask) {
    double total = 0;
    double weight = 0;
    std::vector<Moments> upper = rowOfCells(a, b, mask, 0);
    for (uint32_t top = kCellSide; top < std::max(a.height, 2 * kCellSide); top += kCellSide) {
        std::vector<Moments> lower = rowOfCells(a, b, mask, top);
        for (size_t cell = 0; cell + 1 < upper.size(); ++cell) {
            Moments window = upper[cell];
            ((window += upper[cell + 1]) += lower[cell]) += lower[cell + 1];
            if (window.count == 0) continue;
            total += similarityOf(window) * window.count;
            weight += window.count;
        }
        upper = std::move(lower);
    }
    return weight > 0 ? total / weight : 1;
}

}  // namespace ogrecook
