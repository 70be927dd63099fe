#include "fire/natural_oracle.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::test {
namespace {

constexpr std::array<Position, 6> kFaces = {
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
constexpr Position kAbove = {0, 0, 1};

Position operator+(Position a, Position b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

Position operator-(Position a, Position b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

bool isAir(Cell cell) {
    return !cell.terrain() && cell.water() < 3;
}

bool isBurnt(Cell cell) {
    return cell.terrain() && cell.fuel() == 0 && cell.flammability() > 0;
}

/// Reads the state before a tick. Everything outside the grid is zero.
class Surroundings {
public:
    explicit Surroundings(const Oracle& world) : world_(world), rules_(world.settings.rules) {}

    bool contains(Position at) const { return world_.grid.contains(at.x, at.y, at.z); }
    Cell getCell(Position at) const { return get(world_.cells, at); }
    Transport getTransport(Position at) const { return get(world_.transport, at); }
    Material getMaterial(Position at) const { return get(world_.materials, at); }
    bool isBurning(Position at) const { return rules_.isBurning(getCell(at)); }

    const FireMaterial& getFuel(Position at) const {
        const FireMaterials& table = world_.settings.fireMaterials;
        return table.at(table.identify(getCell(at), getMaterial(at)));
    }

    int getNibble(Position at) const {
        return contains(at) ? world_.getDirectionRandom(at) / 16 : 0;
    }

    std::uint32_t getRandom(Position at, std::uint32_t salt) const {
        return cellHash(world_.getKey(world_.grid.index(at)), world_.tick,
                        world_.settings.seed ^ salt);
    }

    bool isOpenToSky(Position at, bool isBurntPorous) const {
        return at.z >= world_.grid.depth() ||
               ((isAir(getCell(at)) || (isBurntPorous && isBurnt(getCell(at)))) &&
                isOpenToSky(at + kAbove, isBurntPorous));
    }

    /// Tries every order of the steps along the axes.
    bool isConnected(Position from, Position to) const {
        const Position offset = to - from;
        if (std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z) <= 1)
            return true;
        const std::array<Position, 3> steps = {
            {{offset.x, 0, 0}, {0, offset.y, 0}, {0, 0, offset.z}}};
        return rules_.diagonals && std::ranges::any_of(steps, [&](Position step) {
                   const Cell next = getCell(from + step);
                   return step != Position() && (isAir(next) || next.canBurn() || isBurnt(next)) &&
                          isConnected(from + step, to);
               });
    }

    /// In 256ths.
    static Position quantise(Wind wind) {
        return {static_cast<int>(std::lround(wind.x * 256)),
                static_cast<int>(std::lround(wind.y * 256)), 0};
    }

    Position getWind(Position at) const {
        const WindField& field = world_.settings.windField;
        if (field.winds().empty())
            return quantise(world_.settings.wind);
        const auto [width, height, spacing, originX, originY] = field.layout();
        const Position inWorld = at + world_.settings.worldOrigin.value_or(Position());
        const auto x =
            std::clamp<std::int64_t>((std::int64_t{inWorld.x} - originX) / spacing, 0, width - 1);
        const auto y =
            std::clamp<std::int64_t>((std::int64_t{inWorld.y} - originY) / spacing, 0, height - 1);
        return quantise(world_.settings.wind) + quantise(field.winds()[x + y * width]);
    }

    std::optional<int> findSurface(Position at) const {
        if (!contains(at))
            return std::nullopt;
        int z = at.z;
        while (z > std::max(at.z - 6, 0) && isAir(getCell({at.x, at.y, z})))
            --z;
        if (z < at.z)
            return z;
        while (z < at.z + 6 && getCell({at.x, at.y, z + 1}).terrain())
            ++z;
        return z;
    }

    int getSlopeWind(Position at, Position reach) const {
        const std::optional<int> front = findSurface(at + reach);
        const std::optional<int> back = findSurface(at - reach);
        const int ahead = front ? *front - at.z : at.z - back.value_or(at.z);
        const int behind = back ? at.z - *back : ahead;
        int rise = ahead + behind;
        if (std::abs(ahead - behind) > 1)
            rise = 2 * std::clamp(0, std::min(ahead, behind), std::max(ahead, behind));
        return rise * 256 * rules_.slopeEffect / 1200;
    }

    /// The face by which the ember in a cell leaves it.
    Position getEmberMove(Position at) const {
        const std::uint32_t random = getRandom(at, 0xd3a2646c);
        if (getCell(at).heat() >= 7 && random % 2 == 0)
            return kAbove;
        const Position wind = isOpenToSky(at, false) ? getWind(at) : Position();
        const int choice =
            static_cast<int>(random >> 16U) * (std::abs(wind.x) + std::abs(wind.y) + 96) / 65536;
        if (choice < std::abs(wind.x))
            return {wind.x > 0 ? 1 : -1, 0, 0};
        if (choice < std::abs(wind.x) + std::abs(wind.y))
            return {0, wind.y > 0 ? 1 : -1, 0};
        return {0, 0, -1};
    }

    int getVigour(Position at) const {
        const Cell cell = getCell(at);
        const int spentHeat = std::max(getFuel(at).heat - 4, rules_.ignition - cell.flammability());
        return rules_.spreadBudget == 0 ? 4 : std::clamp(cell.heat() - spentHeat, 0, 4);
    }

protected:
    template <typename Word>
    Word get(const std::vector<Word>& words, Position at) const {
        return contains(at) ? words[world_.grid.index(at)] : Word();
    }

    const Oracle& world_;
    const FireRules& rules_;
};

int estimateLength(Position wind) {
    const int major = std::max(std::abs(wind.x), std::abs(wind.y));
    const int minor = std::min(std::abs(wind.x), std::abs(wind.y));
    return std::max(major, (7 * major + 4 * minor) / 8);
}

std::int64_t getSpreadRate(const FireMaterial& fuel) {
    return fuel.spreadSpeed * 65536 / 1000;
}

class NaturalCellStep : Surroundings {
public:
    NaturalCellStep(const Oracle& world, Position position)
        : Surroundings(world),
          at_(position),
          old_(getCell(at_)),
          fuel_(getFuel(at_)),
          fixedRandom_(shared::scramble(world.getKey(world.grid.index(at_)) ^ 0x165667b1)),
          cell_(old_.fields()),
          material_(getMaterial(at_)) {}

    CellOutcome run() {
        const int inflow = getInflow();
        cell_.heat = std::max(old_.terrain() ? old_.heat() - 1
                                             : std::max(old_.heat() - 2, inflow) - 5 * old_.water(),
                              0);
        if (rules_.isBurning(old_))
            burn();
        else if (old_.canBurn())
            stepUnlitFuel();
        else if (rules_.burnThrough && isBurnt(old_) && old_.heat() == 15)
            burnThrough();
        else if (rules_.emberRate > 0 && isAir(old_))
            moveEmbers();
        if (getNibble(at_) == 0)
            applyWeather();
        const bool steams = old_.water() > 0 && std::max(old_.heat(), inflow) >= rules_.steamHeat;
        return {Cell(cell_), material_, smoke_, steams};
    }

private:
    int getMaxNeighbourHeat(bool onlyAir) const {
        int heat = 0;
        for (const Position face : kFaces) {
            if (!onlyAir || isAir(getCell(at_ + face)))
                heat = std::max(heat, getCell(at_ + face).heat());
        }
        return heat;
    }

    int getInflow() const {
        constexpr std::array kSideways = {0, 0, 1, 1, 2, 3, 4, 4, 5, 6, 7, 8, 9, 10, 11, 12};
        int inflow = 0;
        for (const Position face : kFaces) {
            Cell source = getCell(at_ + face);
            if (source.terrain() && !rules_.isBurning(source))
                source = source.withHeat(source.canBurn() && source.heat() > 0 ? 3 : 0);
            inflow = std::max(inflow, face.z == 0 ? kSideways.at(source.heat())
                                                  : source.heat() - (face.z < 0 ? 2 : 4));
        }
        return rules_.hotAir ? inflow : std::min(inflow, 2);
    }

    std::int64_t applyHumidity(std::int64_t rate) const {
        return rate * (256 - rules_.humidity * 256 / 125) / 256;
    }

    int countEvents(std::int64_t rate, std::uint32_t phase) const {
        const std::int64_t end = (1 << 26) + rate * (world_.tick % 65536) + phase % 65536;
        return static_cast<int>(end / 65536 - (end - rate) / 65536);
    }

    int getGain(Position drive, const FireMaterial& fuel) const {
        const int strength = std::min(estimateLength(drive) * fuel.windResponse / 100, 4096);
        return std::min(strength * rules_.windSpeedup / 100, 32767);
    }

    bool losesVigour(const FireMaterial& fuel) const {
        const FireMaterial& grass = world_.settings.fireMaterials.at(0);
        const std::int64_t grassRate =
            getSpreadRate(grass) * (256 + getGain(quantise(world_.settings.wind), grass)) / 256;
        const auto toLossRate = [&](std::int64_t rate) {
            return applyHumidity(std::max<std::int64_t>(rate, 0)) * 4 / rules_.spreadBudget;
        };
        return countEvents(std::max<std::int64_t>(toLossRate(grassRate), 1), 0) > 0 ||
               countEvents(toLossRate(getSpreadRate(fuel) - grassRate), 0) > 0;
    }

    int getThreshold() const { return rules_.ignition - cell_.flammability; }

    void setFlame(const FireMaterial& fuel, int vigour) {
        vigour = rules_.spreadBudget == 0 ? 4 : std::max(vigour - (losesVigour(fuel) ? 1 : 0), 0);
        cell_.heat = std::clamp(getThreshold(), fuel.heat - 4 + vigour, 15);
        smoke_ = fuel.smoke;
    }

    bool canBreathe() const {
        return !rules_.oxygen || fuel_.oxygen == 0 ||
               (!isSheltered(world_, at_) && isAir(getCell(at_ + kAbove))) ||
               std::ranges::any_of(kFaces, [&](Position face) {
                   const Position next = at_ + face;
                   const bool isFresh =
                       isAir(getCell(next)) && getTransport(next).smoke() <= 7 - fuel_.oxygen;
                   return (contains(next) || face == kAbove) &&
                          (isFresh || isOpenToSky(next, true));
               });
    }

    bool findsDraught() const {
        const std::uint32_t random = getRandom(at_, 0xb55a4f09);
        const auto shareOfX = static_cast<int>(random >> 24U);
        Position end = at_;
        for (int step = 0; step < 27; ++step) {
            Position move = {0, (random & 8U) == 0 ? 1 : -1, 0};
            if (step < static_cast<int>(random % 4) || step >= 23)
                move = kAbove;
            else if ((step + 1) * shareOfX / 256 > step * shareOfX / 256)
                move = {(random & 4U) == 0 ? 1 : -1, 0, 0};
            const Position next = end + move;
            if ((contains(next) || contains(next - kAbove)) && isAir(getCell(next)))
                end = next;
        }
        return end != at_ && (getTransport(end).smoke() == 0 || isOpenToSky(end, false));
    }

    void burn() {
        const bool touchesAir = std::ranges::any_of(kFaces, [&](Position face) {
            return contains(at_ + face) && isAir(getCell(at_ + face));
        });
        if (!canBreathe() && (!touchesAir || getRandom(at_, 0xb55a4f09) % 8 == 0)) {
            cell_.heat = getThreshold() - 1;
            smoke_ = cell_.heat > 0 ? 1 : 0;
        } else if (old_.water() > 0) {
            const bool evaporates =
                old_.water() == 1 &&
                static_cast<int>(getRandom(at_, 0x165667b1) % 5) < old_.heat() - 11;
            cell_.water -= evaporates ? 1 : 0;
            cell_.heat = std::max(old_.heat() - (evaporates ? 0 : rules_.quench * old_.water()), 0);
        } else {
            setFlame(fuel_, getVigour(at_));
            const int burnTicks = std::max(fuel_.burnTicks, 3000 / fuel_.spreadSpeed);
            const int consumed =
                countEvents(applyHumidity(fuel_.fuel * 65536 / burnTicks), fixedRandom_);
            cell_.fuel = std::max(old_.fuel() - consumed, 0);
            cell_.heat = cell_.fuel == 0 ? 15 : cell_.heat;
            const bool isGuessed =
                !material_.fireMaterial() &&
                (material_.kind() < MaterialKind::Grass || material_.kind() == MaterialKind::Path);
            if (consumed > 0 && isGuessed && old_.flammability() == 3 && old_.fuel() > 9)
                cell_.heatLoss = 0;
        }
    }

    int findArrivingEmber(bool includesRising) const {
        int life = 0;
        for (const Position face : kFaces) {
            const Cell source = getCell(at_ - face);
            if ((includesRising || face != kAbove) && isAir(source) && source.hasEmber() &&
                getEmberMove(at_ - face) == face)
                life = std::max(life, source.flammability());
        }
        return life;
    }

    /// Raises `factor` and the vigour to those of the flame at `source`, if there is one.
    void addFlame(int& factor, int flameFactor, Position source) {
        if (isBurning(source) && getVigour(source) > 0) {
            factor = std::max(factor, flameFactor);
            vigour_ = std::max(vigour_, getVigour(source));
        }
    }

    int getContactFactor() {
        int factor = 0;
        for (int index = 0; index < 27; ++index) {
            const Position offset = {index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1};
            const int sideCount = std::abs(offset.x) + std::abs(offset.y);
            if (isConnected(at_, at_ + offset))
                addFlame(factor,
                         offset == Position{0, 0, -1} ? 768
                         : sideCount == 1             ? 256
                                                      : 181,
                         at_ + offset);
            if (rules_.diagonals && sideCount == 1 && offset.z == 0 &&
                isAir(getCell(at_ + offset)) && isAir(getCell(at_ + offset - kAbove)))
                addFlame(factor, 256, at_ + offset - kAbove - kAbove);
        }
        return factor;
    }

    int getUpwindFactor(Position drive, int gain) {
        const int major = std::max(std::abs(drive.x), std::abs(drive.y));
        const int length = estimateLength(drive);
        const auto stepCount = static_cast<int>(std::lround(6.0 * major / length));
        Position last = at_;
        for (int step = 1; step <= stepCount; ++step) {
            const auto getOffset = [&](int component) {
                return static_cast<int>(std::lround(1.0 * step * component / major));
            };
            Position next = {at_.x - getOffset(drive.x), at_.y - getOffset(drive.y), last.z};
            if (!isBurning(next) && getCell(next + kAbove).canBurn())
                ++next.z;
            else if (isAir(getCell(next)))
                --next.z;
            if (!getCell(next).canBurn() || getCell(next).water() > 0 || !isConnected(last, next))
                return 0;
            if (isBurning(next)) {
                int factor = 0;
                addFlame(factor, gain * major / (stepCount * length), next);
                return factor;
            }
            last = next;
        }
        return 0;
    }

    int getExposureFactor() {
        int factor = getContactFactor();
        Position drive = isSheltered(world_, at_) ? Position() : getWind(at_);
        if (!getCell(at_ + kAbove).terrain())
            drive = drive + Position{getSlopeWind(at_, {6, 0, 0}), getSlopeWind(at_, {0, 6, 0}), 0};
        if (const int gain = getGain(drive, fuel_); gain > 0)
            factor = factor * 2048 / (2048 + std::min(gain, 1536)) + getUpwindFactor(drive, gain);
        const int airHeat = getMaxNeighbourHeat(true);
        if (!rules_.hotAir || airHeat < fuel_.ignitionHeat ||
            (rules_.spreadBudget > 0 && airHeat < 10))
            return factor;
        vigour_ = std::max(vigour_, std::clamp(airHeat - 10, 0, 4));
        return std::max(factor, 154 * (airHeat + 1 - fuel_.ignitionHeat));
    }

    void stepUnlitFuel() {
        if (rules_.oxygen && old_.heat() > 0 && old_.water() == 0 &&
            getTransport(at_).smoke() > 0) {
            cell_.heat = old_.heat() - countEvents(1024, fixedRandom_);
            smoke_ = cell_.heat > 0 ? 1 : 0;
            if (findsDraught())
                setFlame(fuel_, 0);
        } else if ((old_.heat() == 0 && getMaxNeighbourHeat(false) == 0) || !canBreathe()) {
            return;
        } else if (rules_.emberRate > 0 && old_.water() == 0 && findArrivingEmber(false) > 0 &&
                   getRandom(at_, ~0xd3a2646cU) % 256 < applyHumidity(getSpreadRate(fuel_)) / 32) {
            setFlame(fuel_, 1);
        } else if (const int factor = getExposureFactor(); factor > 0) {
            preheat(std::min<std::int64_t>(getSpreadRate(fuel_) * factor / 256, 4 << 16));
        }
    }

    void preheat(std::int64_t rate) {
        const std::uint32_t random =
            shared::scramble(fixedRandom_ ^ shared::scramble(world_.settings.seed) % 65536);
        rate = applyHumidity(rate) * (192 + (random >> 25U)) / 256;
        cell_.heat = std::max(old_.heat(), 1) +
                     countEvents(rate * std::max(2 * getThreshold() - 3, 1) / 2, random);
        if (cell_.heat < std::min(getThreshold(), 16))
            return;
        if (old_.water() == 0) {
            setFlame(fuel_, vigour_);
        } else {
            --cell_.water;
            cell_.heat = 1;
        }
    }

    void burnThrough() {
        const bool isEntity = material_.owner() != 0 && !material_.fireMaterial();
        if (isEntity || fuel_.becomes.empty() ||
            static_cast<int>(fixedRandom_ >> 24U) >= (100 - fuel_.residue) * 256 / 100)
            return;
        const FireMaterials& table = world_.settings.fireMaterials;
        if (fuel_.becomes == "air") {
            cell_ = {.heat = 6};
            material_ = {};
            return;
        }
        cell_ = table.getCell(fuel_.becomes).fields();
        material_ = table.getMaterial(fuel_.becomes);
        setFlame(table.at(table.getIndex(fuel_.becomes)), 0);
    }

    void moveEmbers() {
        const Position below = at_ - kAbove;
        const bool mayThrow = getNibble(at_) == 0 && isBurning(below);
        const bool isNearEmber = std::ranges::any_of(kFaces, [&](Position face) {
            return isAir(getCell(at_ + face)) && getCell(at_ + face).hasEmber();
        });
        if (!old_.hasEmber() && !isNearEmber && !mayThrow)
            return;
        const std::uint32_t random = getRandom(at_, ~0xd3a2646cU);
        cell_.flammability = std::max(findArrivingEmber(true) - (random >> 29U == 0 ? 1 : 0), 0);
        if (mayThrow && getVigour(below) >= 3 &&
            static_cast<int>(random % 256) * 100 < getFuel(below).embers * rules_.emberRate)
            cell_.flammability = 3;
        cell_.heat = std::max(cell_.heat, std::min(cell_.flammability, 1));
    }

    void applyWeather() {
        const Cell above = getCell(at_ + kAbove);
        const bool isWater =
            old_.terrain() ? old_.fuel() == 0 && old_.heatLoss() >= 5 : !isAir(old_);
        const bool isExposed = rules_.rain > 0 && !isSheltered(world_, at_);
        const bool mayChange = (rules_.drying > 0 && old_.water() > 0) ||
                               (isExposed && old_.terrain() && old_.water() < 2);
        if (isWater || (!above.terrain() && !isAir(above)) || !mayChange)
            return;
        const auto random = static_cast<int>(getRandom(at_, 0xfd7046c5) % 256);
        if (isExposed && cell_.terrain)
            cell_.water += cell_.water < 2 && random < 2 * rules_.rain ? 1 : 0;
        else if (random < rules_.drying * (1 + getMaxNeighbourHeat(false)))
            cell_.water = std::max(cell_.water - 1, 0);
    }

    Position at_;
    Cell old_;
    const FireMaterial& fuel_;
    std::uint32_t fixedRandom_;

    CellFields cell_;
    Material material_;
    int smoke_ = 0;
    int vigour_ = 0;
};

} // namespace

CellOutcome stepNaturalCell(const Oracle& world, Position position) {
    return NaturalCellStep(world, position).run();
}

bool isSheltered(const Oracle& world, Position position) {
    while (++position.z < world.grid.depth()) {
        if (world.cells[world.grid.index(position)].terrain())
            return true;
    }
    return false;
}

void moveIndoorSmoke(const Oracle& world, Position position, TransportFields& state) {
    const Surroundings around(world);
    const auto getFlux = [&](Position from, Position to) {
        const int given = around.getTransport(from).smoke();
        const int held = around.getTransport(to).smoke();
        if (world.tick % 2 == 1)
            return to.z > from.z ? std::min(given, 7 - held) : 0;
        const auto direction = std::ranges::find(kFaces, to - from) - kFaces.begin();
        const auto rounding = static_cast<int>((around.getNibble(from) + direction) % 4);
        return to.z == from.z ? (std::max(given - held, 0) + rounding) / 4 : 0;
    };
    int smoke = around.getTransport(position).smoke();
    int contamination = around.getTransport(position).smokeContamination();
    for (const Position face : kFaces) {
        const Position next = position + face;
        const bool isOpen = !around.getCell(next).terrain();
        smoke += isOpen ? getFlux(next, position) - getFlux(position, next) : 0;
        smoke += around.isBurning(next) && world.tick % 2 == 0
                     ? around.getTransport(next).smoke() / 2
                     : 0;
        if (around.isBurning(next) || (isOpen && face != kAbove))
            contamination = std::max(contamination, around.getTransport(next).smokeContamination());
    }
    state.smoke = around.getCell(position).terrain() ? 0 : std::min(smoke, 7);
    state.smokeContamination = state.smoke > 0 ? contamination : 0;
}

} // namespace wildfire::test
