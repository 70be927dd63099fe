using System;
using System.Linq;
using Wildfire;

internal static class FirstFire
{
    private static void Main()
    {
        ushort grass = PackedCell.Pack(fuel: 7, flammability: 2, terrain: 1, heatLoss: 2);
        ushort[] meadow = Enumerable.Repeat(grass, 64 * 64).ToArray();
        int burntOut = 0;

        using (var device = new Device())
        using (var fire = new FireSimulator(device, 64, 64, 1, meadow))
        {
            fire.QueueWind(0.5f, 0);
            fire.RegisterChange(new FireSimChange(CellIndex: fire.Index(16, 32, 0), AddHeat: 15));
            for (int frame = 0; frame < 60; ++frame)
            {
                fire.Tick();
                burntOut += fire.FindBurntOutCells().Length;
            }
        }
        Console.WriteLine($"{burntOut} cells have burnt out");
    }
}
