// Chooses each surface's material: by a rule, its extras, its names, or else its colour.
#pragma once

#include "fire/io/gltf/names.hpp"
#include "fire/io/gltf/scene.hpp"
#include "fire/io/hue.hpp"

#include <map>

namespace wildfire::gltf {

/// The COLOUR of a rule's key.
struct ColourClass {
    levels::Hue hue = levels::Hue::Other;
    bool isGround = false;

    auto operator<=>(const ColourClass&) const = default;
};

/// `colour` is 0xRRGGBB.
levels::Hue classifySurfaceHue(int colour);

/// A material, and the reason for it.
struct Decision {
    SurfaceRule rule;
    SurfaceEvidence evidence = SurfaceEvidence::Colour;
    Cell cell;
    MaterialFields material;
};

class MaterialInference {
public:
    /// Keeps references to both. Throws InvalidArgument for a rule that names no material.
    MaterialInference(const Scene& scene, const GltfSettings& settings);

    /// An index of decisions(). Throws BadFile if the colour matters and its texture is unreadable.
    std::size_t decide(std::size_t node, std::size_t material, ColourClass colour);

    /// Whether the surface is air whatever its colour, and so needs no cells.
    bool isRemoved(std::size_t node, std::size_t material);

    std::span<const Decision> decisions() const { return decisions_; }

    /// Appends a notice for each rule that has matched no surface.
    void reportUnusedRules(std::vector<std::string>& notices) const;

private:
    struct Rule {
        const SurfaceRule* source;
        std::optional<ColourClass> colour;
        std::vector<bool> matchesNode;
        std::vector<bool> matchesMaterial;
        bool isUsed = false;
    };

    /// What a node's own name, its mesh and its ancestors say.
    struct NodeEvidence {
        std::optional<NameHint> hint;
        std::string_view hintName;
        std::optional<std::size_t> extrasNode; ///< The nearest whose extras name a material.
    };

    Rule compileRule(const SurfaceRule& source) const;
    NodeEvidence collectNodeEvidence(std::size_t index) const;
    std::optional<std::size_t> decideByExtras(std::size_t node, std::size_t material);
    /// Returns nothing if it needs a colour and has none.
    std::optional<std::size_t> decideByAnyEvidence(std::size_t node, std::size_t material,
                                                   std::optional<ColourClass> colour);
    void requireTexture(std::size_t material) const;
    std::size_t addDecision(SurfaceRule rule, SurfaceEvidence evidence);

    const Scene& scene_;
    const FireMaterials& table_;
    std::vector<Rule> rules_;
    std::vector<NodeEvidence> nodeEvidence_;
    std::vector<std::optional<NameHint>> materialHints_;
    std::vector<Decision> decisions_;
    std::map<std::tuple<std::string, std::string, SurfaceEvidence>, std::size_t> decisionIndices_;
    std::map<std::tuple<std::size_t, std::size_t, ColourClass>, std::size_t> cache_;
};

} // namespace wildfire::gltf
