using System;
using Wildfire;

/// <summary>What the mod needs of its game.</summary>
public interface IGame
{
    GridSize MapSize { get; }

    /// <summary>From the terrain, plant, building or water there; see PackedCell.Pack.</summary>
    ushort CellAt(int x, int y, int z);

    void CaughtFire(int cell);
    void BurntOut(int cell);
}

public sealed class FireMod : IFireSimListener, IDisposable
{
    private readonly IGame game;
    private readonly FireRules rules = FireRules.Preset("wildfire");

    /// <param name="saved">What Save returned, or null for a new game.</param>
    public FireMod(IGame game, byte[] saved)
    {
        this.game = game;
        using (var device = new Device())
            Fire = saved != null ? Load(device, saved) : Sample(device, game);
        Fire.Subscribe(this);
    }

    public FireSimulator Fire { get; }

    public void Tick()
    {
        while (Fire.Poll().HasValue)
            continue;
        if (Fire.Info().TicksInFlight < 4)
            Fire.Submit();
    }

    public void OnFireSimDeltas(ReadOnlySpan<CellDelta> deltas)
    {
        foreach (CellDelta delta in deltas)
        {
            bool wasBurning = PackedCell.IsBurning(delta.OldCell, rules);
            if (!wasBurning && PackedCell.IsBurning(delta.NewCell, rules))
                game.CaughtFire(delta.CellIndex);
        }
        foreach (int cell in Fire.FindBurntOutCells())
            game.BurntOut(cell);
    }

    public byte[] Save()
    {
        // The game must receive every tick that the save holds.
        while (Fire.Info().TicksInFlight > 0)
            Fire.Wait();
        using (var save = new Save())
        {
            Fire.SaveTo(save);
            return save.Encode();
        }
    }

    public void Dispose() => Fire.Dispose();

    private static FireSimulator Load(Device device, byte[] saved)
    {
        using (Save save = Wildfire.Save.Decode(saved))
            return FireSimulator.Load(device, save);
    }

    private static FireSimulator Sample(Device device, IGame game)
    {
        GridSize size = game.MapSize;
        var cells = new ushort[size.Width * size.Height * size.Depth];
        for (int index = 0; index < cells.Length; ++index)
        {
            int row = index / size.Width;
            cells[index] = game.CellAt(index % size.Width, row % size.Height, row / size.Height);
        }
        return new FireSimulator(device, size.Width, size.Height, size.Depth, cells);
    }
}
