#include "sand/materials/passes.hpp"

#include <span>

namespace wildfire::sand {
namespace {

constexpr std::uint32_t packProducts(std::uint32_t first, std::uint32_t second) {
    return first | (second << 8U);
}

constexpr std::uint32_t kNoProducts = packProducts(kUnchanged, kUnchanged);

using IdPair = std::array<std::uint32_t, 2>;

/// The product of one side of a reaction: a fixed material, or the input material of one of the
/// sides.
struct Product {
    std::optional<std::size_t> side;
    std::uint32_t material = 0;

    std::uint32_t resolve(const IdPair& pair, std::size_t ownSide) const {
        const std::uint32_t product = side ? pair.at(*side) : material;
        return product == pair.at(ownSide) ? kUnchanged : product;
    }
};

class PairTable {
public:
    explicit PairTable(CompilerState& state)
        : state_(state), words_(std::span(state.result.table).subspan(kReactionsStart)) {}

    void addLifetime(std::uint32_t id) {
        const SandMaterial& material = state_.set.materials[id];
        const EntryReporter reporter(state_.set, EntryKind::Material, id);
        const SandId remains = state_.symbols.findMaterial(material.becomes, reporter, "becomes");
        if (material.lifetime > 0) {
            const std::uint32_t end = state_.header.outside + 1;
            at(id, end) = encodeChance(1) | packProducts(remains, kUnchanged);
            at(end, id) = encodeChance(1) | packProducts(kUnchanged, remains);
        } else if (remains != kSandEmpty) {
            state_.result.warnings.push_back(reporter.makeDiagnostic(
                "becomes", "it has no lifetime, so it never becomes anything"));
        }
    }

    void addReaction(std::size_t index) {
        const SandReaction& reaction = state_.set.reactions[index];
        const EntryReporter reporter(state_.set, EntryKind::Reaction, index);
        reporter.checkRanges(reaction);
        const std::vector<IdPair> pairs = findUnclaimedPairs(reaction, reporter);
        const Product first = getProduct(reaction, 0, reporter);
        const Product second = getProduct(reaction, 1, reporter);
        if (pairs.empty())
            state_.result.warnings.push_back(reporter.makeDiagnostic(
                "", "it can never apply: it names no pair that an earlier one does not"));

        // A pair that matches in both orders gets both entries, and the rule picks an order at
        // random.
        const std::uint32_t chance = encodeChance(reaction.chance);
        for (const IdPair& pair : pairs)
            at(pair[1], pair[0]) =
                chance | packProducts(second.resolve(pair, 1), first.resolve(pair, 0));
        for (const IdPair& pair : pairs) {
            at(pair[0], pair[1]) =
                chance | packProducts(first.resolve(pair, 0), second.resolve(pair, 1));
            claimed_.at(pair[0]).set(pair[1]);
            claimed_.at(pair[1]).set(pair[0]);
        }
    }

    /// Lets a pair sleep if it can change in neither order.
    void clearIdlePairs() {
        const auto isIdle = [](std::uint32_t word) {
            return word >> kChanceShift == 0 || (word & kNoProducts) == kNoProducts;
        };
        for (std::uint32_t first = 0; first < state_.rowWords(); ++first) {
            for (std::uint32_t second = 0; second <= first; ++second) {
                if (isIdle(at(first, second)) && isIdle(at(second, first)))
                    at(first, second) = at(second, first) = 0;
                else
                    state_.header.features |= kHasReactions;
            }
        }
    }

private:
    std::uint32_t& at(std::uint32_t first, std::uint32_t second) {
        return words_[(first * state_.rowWords()) + second];
    }

    /// The pairs that `reaction` matches and no earlier reaction has claimed.
    std::vector<IdPair> findUnclaimedPairs(const SandReaction& reaction,
                                           const EntryReporter& reporter) const {
        const MaterialGroup firsts =
            state_.symbols.findByName(reaction.between[0], reporter, "between");
        const MaterialGroup seconds =
            state_.symbols.findByName(reaction.between[1], reporter, "between");
        std::vector<IdPair> pairs;
        for (std::uint32_t first = 0; first < state_.header.outside; ++first) {
            for (std::uint32_t second = 0; second < state_.header.outside; ++second) {
                if (firsts.members[first] && seconds.members[second] && !claimed_.at(first)[second])
                    pairs.push_back({first, second});
            }
        }
        return pairs;
    }

    Product getProduct(const SandReaction& reaction, std::size_t ownSide,
                       const EntryReporter& reporter) const {
        const std::string& name = reaction.into.at(ownSide);
        for (const std::size_t side : {ownSide, 1 - ownSide}) {
            if (name == reaction.between.at(side))
                return {.side = side};
        }
        return {.material = state_.symbols.findMaterial(name, reporter, "into")};
    }

    CompilerState& state_;
    std::span<std::uint32_t> words_;
    std::array<MaterialMask, SandMaterials::kMaxMaterials> claimed_;
};

} // namespace

void addReactions(CompilerState& state) {
    PairTable table(state);
    for (std::uint32_t id = 0; id < state.header.outside; ++id)
        table.addLifetime(id);
    for (std::size_t index = 0; index < state.set.reactions.size(); ++index)
        table.addReaction(index);
    table.clearIdlePairs();
}

} // namespace wildfire::sand
