using module ./Tools.psm1
Import-Module Harbor
$Limit = 3

# Lists the berths.
function Get-Berth {
    param([string]$Name)
    $found = Find-Berth -Name $Name
    $found.Sort()
}

filter global:Select-Free($Size) { $_ }

enum Tide {
    Low
    High = 2
}

class Boat : Vessel {
    [string]$Name
    Boat([string]$name) { $this.Name = $name }
    [void] Moor([Berth]$at) { [Log]::Write("x") }
}

Describe 'Get-Berth' {
    It "finds one" {
        Get-Berth -Name a | Should -Be 1
    }
}
