namespace oven {

int warm(int level,
         int minutes);

int heat(int level)
{
    turn(level);

int cool()
{
    return 0;
}

}
