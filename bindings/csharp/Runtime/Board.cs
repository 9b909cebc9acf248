#nullable enable

using System.Linq;

namespace Gridrules
{
    /// <summary>A board as the engine gives it.</summary>
    public sealed class Board
    {
        /// <summary>The kind of a cell that is not part of the board.</summary>
        public const long Wall = long.MinValue;

        /// <summary>The kind of a piece that joins any group.</summary>
        public const long Wild = long.MinValue + 1;

        internal readonly JsonData Json;

        internal Board(JsonData json) => Json = json;

        public int Rows => Json.Items.Count;
        public int Cols => Json[0].Items.Count;

        /// <summary>The kind in a cell: 0 if it is empty, or <see cref="Wall"/> or <see cref="Wild"/>.</summary>
        public long this[int row, int col] => Json[row][col] switch
        {
            { IsString: true } sign => sign.AsString() == "*" ? Wild : Wall,
            var kind => kind.AsLong(),
        };

        public long this[Cell cell] => this[cell.Row, cell.Col];
    }

    /// <summary>A board to give to the engine: numbers, rows of text such as <c>"1 2 . #"</c>, or a board that it gave.</summary>
    public sealed class Rows
    {
        internal readonly JsonData Json;

        private Rows(JsonData json) => Json = json;

        public static implicit operator Rows(Board board) => new Rows(board.Json);

        public static implicit operator Rows(string[] rows) => new Rows(Wire.ListWriter<string>(row => row)(rows));

        public static implicit operator Rows(int[][] rows) =>
            new Rows(Wire.ListWriter(Wire.ListWriter<int>(kind => kind))(rows));

        public static implicit operator Rows(int[,] cells) =>
            Enumerable.Range(0, cells.GetLength(0))
                .Select(row => Enumerable.Range(0, cells.GetLength(1)).Select(col => cells[row, col]).ToArray())
                .ToArray();
    }
}
