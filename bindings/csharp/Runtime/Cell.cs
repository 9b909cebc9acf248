#nullable enable

using System;

namespace Gridrules
{
    /// <summary>A place on a board, counted from 0 at the top left.</summary>
    public readonly struct Cell : IEquatable<Cell>
    {
        public Cell(int row, int col) => (Row, Col) = (row, col);

        public int Row { get; }
        public int Col { get; }

        public static bool operator ==(Cell a, Cell b) => a.Equals(b);
        public static bool operator !=(Cell a, Cell b) => !a.Equals(b);

        public bool Equals(Cell other) => (Row, Col) == (other.Row, other.Col);
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(Row, Col);

        /// <summary>Writes <c>row,col</c>, as moves do.</summary>
        public override string ToString() => FormattableString.Invariant($"{Row},{Col}");
    }
}
