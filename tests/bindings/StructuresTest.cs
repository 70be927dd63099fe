// Collapse, flammable objects and material files.
using System.Linq;
using Wildfire;

internal static partial class BindingTest
{
    private const uint PillarLayerSize = 16;

    /// <summary>A pillar of four cells in the corner of a 4x4x6 grid.</summary>
    private static FireSimulator CreatePillar()
    {
        FireSettings settings = FireSettings.Default();
        settings.Size = new GridSize(4, 4, 6);
        var fire = new FireSimulator(device, settings);
        fire.QueueBox(new GridBox(default(GridPosition), new GridSize(1, 1, 4)),
            Enumerable.Repeat(Grass, 4).ToArray());
        fire.Tick();
        return fire;
    }

    public static void CollapseReportsAClusterAndResumesFromASave()
    {
        using (FireSimulator fire = CreatePillar())
        using (var collapse = new Collapse(fire))
        using (var save = new Save())
        {
            fire.Queue(new FireChange { Cell = PillarLayerSize, Set = FireSet.Cell });
            fire.Tick();
            CollapseTick tick = collapse.Tick();
            DetachedCluster cluster = tick.Clusters.ToArray().Single();
            Equal(cluster.Bounds.Size.Depth, 2);
            Equal(cluster.Cells.ToArray()[1].Index, 3 * PillarLayerSize);
            Equal(cluster.Cells.ToArray()[1].Cell, Grass);
            Equal(tick.FallingCells.Length, 2);
            Throws(() => collapse.Tick(), "expects tick 3");

            fire.SaveTo(save);
            collapse.SaveTo(save);
            using (FireSimulator loaded = FireSimulator.Load(device, save))
            using (Collapse resumed = Collapse.Load(loaded, save))
            {
                loaded.Tick();
                Equal(resumed.Tick().LandedCells.Length, 2);
            }
        }
    }

    public static void FlammableObjectLightsItsNeighbourAndRollsBack()
    {
        using (FireSimulator fire = CreatePillar())
        using (var objects = new FlammableObjects(fire))
        using (var materials = new FireMaterials())
        {
            ObjectDefinition definition = ObjectDefinition.Default();
            definition.Material = materials.FindIndex("gunpowder").Value;
            definition.Pose.X = 20;
            ObjectId torch = objects.Add(definition);
            definition.Pose.X = 30;
            ObjectId keg = objects.Add(definition);
            objects.SetBurning(torch, true);
            using (Checkpoint fireStart = fire.CreateCheckpoint())
            using (Checkpoint start = objects.CreateCheckpoint())
            {
                objects.SetPose(torch, definition.Pose);
                fire.Tick();
                ObjectEvent caught = objects.Tick().Events.ToArray().Single();
                Equal(caught.Kind, ObjectEventKind.Ignited);
                Equal(caught.Id, keg);
                fire.RestoreCheckpoint(fireStart);
                objects.RestoreCheckpoint(start);
            }
            Equal(objects.GetState(keg).IsBurning, false);
            objects.Remove(torch);
            Equal(objects.ListObjects().Single(), keg);
        }
    }

    public static void FireMaterialsAreReadFromToml()
    {
        using (FireMaterials materials = FireMaterials.Read("[fireMaterials.tar]\nfuel = 3"))
            Equal(materials.GetDefinition(materials.FindIndex("tar").Value).Values.Fuel, 3);
        Throws(() => FireMaterials.Read("[fireMaterials.tar]\nfuel = 30"), "1 to 15");
    }
}
