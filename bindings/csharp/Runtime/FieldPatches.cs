using System;

namespace Wildfire
{
    /// <summary>Applies a field's patches to a host copy of the whole field.</summary>
    internal static unsafe class FieldPatches
    {
        internal static void RequireLength(int length, GridSize size)
        {
            long texelCount = (long)size.Width * size.Height * size.Depth;
            if (length != texelCount)
            {
                throw new WildfireException(ErrorCode.InvalidArgument,
                    $"texels has {length} elements, but the field has {texelCount}");
            }
        }

        /// <summary>Returns the bounds of the patches, or null if there are none.</summary>
        internal static GridBox? Apply<T>(FieldPatch* patches, int patchCount,
            ReadOnlySpan<T> source, Span<T> target, GridSize size)
        {
            GridBox? bounds = null;
            for (int index = 0; index < patchCount; ++index)
            {
                GridBox box = patches[index].Box;
                int sourceOffset = (int)patches[index].FirstTexel;
                for (int z = box.Origin.Z; z < box.Origin.Z + box.Size.Depth; ++z)
                {
                    for (int y = box.Origin.Y; y < box.Origin.Y + box.Size.Height; ++y)
                    {
                        source.Slice(sourceOffset, box.Size.Width)
                            .CopyTo(target.Slice(box.Origin.X + size.Width * (y + size.Height * z)));
                        sourceOffset += box.Size.Width;
                    }
                }
                bounds = Unite(bounds ?? box, box);
            }
            return bounds;
        }

        private static GridBox Unite(GridBox first, GridBox second)
        {
            GridPosition a = first.Origin;
            GridPosition b = second.Origin;
            var min = new GridPosition(Math.Min(a.X, b.X), Math.Min(a.Y, b.Y), Math.Min(a.Z, b.Z));
            return new GridBox(min, new GridSize(
                Math.Max(a.X + first.Size.Width, b.X + second.Size.Width) - min.X,
                Math.Max(a.Y + first.Size.Height, b.Y + second.Size.Height) - min.Y,
                Math.Max(a.Z + first.Size.Depth, b.Z + second.Size.Depth) - min.Z));
        }
    }
}
